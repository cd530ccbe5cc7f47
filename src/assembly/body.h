// The compiled body of a method, as in ECMA-335, partition II, section 25.4, and partition III.
#pragma once

#include "assembly/metadata.h"

typedef struct {
    Extent code;
    Token locals;
    gboolean clears_locals;
    Extent clauses; // of its exception handlers. Each ends with the four bytes of a token, or of a filter's offset
    gsize clause_bytes;
} Body;

// Empty if the method has none.
Body body_of(const Metadata *metadata, Token method);

enum { OPCODE_CALL = 0x28, OPCODE_LOAD_STRING = 0x72 };

typedef struct {
    guint opcode; // 0xFE01 for two bytes
    Extent bytes; // without the token
    gboolean has_token;
    guint32 token;
    gint64 constant; // the 32-bit number that it loads, if that is not negative; or else -1
} Instruction;

// Reads from the start of the code, which must not be empty, and shortens it.
Instruction body_take_instruction(const Image *image, Extent *code);
