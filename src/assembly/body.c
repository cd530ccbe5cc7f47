#include "assembly/body.h"

enum { HEADER_IS_FAT = 0x1, HAS_HANDLERS = 0x8, CLEARS_LOCALS = 0x10, SECTION_IS_FAT = 0x40 };
enum { LOAD_0 = 0x16, LOAD_8 = 0x1E, LOAD_SHORT = 0x1F, LOAD_INT = 0x20, SWITCH = 0x45, TWO_BYTES = 0xFE };
enum { TOKEN = 0xFF };

// The bytes that follow an opcode, for those that have any. In ascending order.
static const struct {
    guint16 first, last;
    guint8 operand;
} operands[] = {
    {0x0E, 0x13, 1},         {0x1F, 0x1F, 1},     {0x20, 0x20, 4},     {0x21, 0x21, 8},         {0x22, 0x22, 4},
    {0x23, 0x23, 8},         {0x27, 0x29, TOKEN}, {0x2B, 0x37, 1},     {0x38, 0x45, 4},         {0x6F, 0x75, TOKEN},
    {0x79, 0x79, TOKEN},     {0x7B, 0x81, TOKEN}, {0x8C, 0x8D, TOKEN}, {0x8F, 0x8F, TOKEN},     {0xA3, 0xA5, TOKEN},
    {0xC2, 0xC2, TOKEN},     {0xC6, 0xC6, TOKEN}, {0xD0, 0xD0, TOKEN}, {0xDD, 0xDD, 4},         {0xDE, 0xDE, 1},
    {0xFE06, 0xFE07, TOKEN}, {0xFE09, 0xFE0E, 2}, {0xFE12, 0xFE12, 1}, {0xFE15, 0xFE16, TOKEN}, {0xFE19, 0xFE19, 1},
    {0xFE1C, 0xFE1C, TOKEN},
};

Body body_of(const Metadata *metadata, Token method) {
    const Image *image = metadata_image(metadata);
    gsize at = image_locate(image, metadata_cell(metadata, method, METHOD_ADDRESS));
    gsize flags = image_number(image, at, 1);
    if (!(flags & HEADER_IS_FAT))
        return (Body){.code = image_extent(image, at + 1, flags >> 2), .clause_bytes = 12};
    Body self = {.code = image_extent(image, at + 12, image_number(image, at + 4, 4)),
                 .locals = (Token)image_number(image, at + 8, 4),
                 .clears_locals = (flags & CLEARS_LOCALS) != 0};
    gsize section = (self.code.at + self.code.size + 3) / 4 * 4;
    gboolean is_fat = (image_number(image, section, 1) & SECTION_IS_FAT) != 0;
    self.clause_bytes = is_fat ? 24 : 12;
    if (flags & HAS_HANDLERS)
        self.clauses =
            image_extent(image, section + 4,
                         image_number(image, section + 1, is_fat ? 3 : 1) / self.clause_bytes * self.clause_bytes);
    return self;
}

static guint operand_of(guint opcode) {
    for (gsize i = 0; i < G_N_ELEMENTS(operands) && operands[i].first <= opcode; i++)
        if (opcode <= operands[i].last)
            return operands[i].operand;
    return 0;
}

Instruction body_take_instruction(const Image *image, Extent *code) {
    Instruction self = {.opcode = image->bytes[code->at], .constant = -1};
    gsize size = self.opcode == TWO_BYTES ? 2 : 1;
    if (size == 2)
        self.opcode = self.opcode << 8 | (guint)image_number(image, code->at + 1, 1);
    gsize operand = operand_of(self.opcode);
    gsize number = image_number(image, code->at + size, MIN(operand, 4));
    self.has_token = operand == TOKEN;
    self.token = self.has_token ? (guint32)number : 0;
    if (self.opcode >= LOAD_0 && self.opcode <= LOAD_8)
        self.constant = self.opcode - LOAD_0;
    else if ((self.opcode == LOAD_SHORT && number <= G_MAXINT8) || (self.opcode == LOAD_INT && number <= G_MAXINT32))
        self.constant = (gint64)number;
    size += self.has_token ? 0 : self.opcode == SWITCH ? operand + 4 * number : operand;
    self.bytes = (Extent){code->at, MIN(size, code->size)};
    size = MIN(size + (self.has_token ? 4 : 0), code->size);
    *code = (Extent){code->at + size, code->size - size};
    return self;
}
