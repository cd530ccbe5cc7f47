// The numbers and names of the groups. They take a pass of their own, since a reference may come before its group,
// and since they decide whether `\12` is a reference or an octal escape.
#include "regex/scanner.h"

typedef struct {
    RegexScanner *scanner;
    GArray *outer_options; // of guint, one for each open parenthesis
    GArray *named;         // of int, the position where each name first opens
    int next_number;
} Census;

static void add_number(RegexSyntax *syntax, int number, int position) {
    if (!regex_syntax_has_group(syntax, number))
        g_hash_table_insert(syntax->numbers, GINT_TO_POINTER(number), GINT_TO_POINTER(position));
}

// The name in (?<name> or (?<7>. A number with a leading zero declares nothing.
static void count_name(Census *self, int position) {
    RegexScanner *scanner = self->scanner;
    if (regex_is_one_of(scanner->text[scanner->at], "123456789")) {
        add_number(scanner->syntax, regex_scan_number(scanner), position);
    } else if (!regex_sees(scanner, "0")) {
        g_autofree char *name = regex_scan_name(scanner);
        if (*name && g_hash_table_add(scanner->syntax->names, g_steal_pointer(&name)))
            g_array_append_val(self->named, position);
    }
}

static void count_group(Census *self, gboolean is_condition) {
    RegexScanner *scanner = self->scanner;
    int position = scanner->at++;
    guint outer = scanner->options;
    if (!regex_take(scanner, "?")) {
        if (!is_condition && !(outer & REGEX_EXPLICIT_CAPTURE))
            add_number(scanner->syntax, self->next_number++, position);
    } else if (regex_take_one_of(scanner, "<'")) {
        count_name(self, position);
    } else {
        regex_scan_options(scanner);
        if (regex_take(scanner, ")"))
            return;
    }
    g_array_append_val(self->outer_options, outer);
}

void regex_count_captures(RegexScanner *self) {
    g_autoptr(GArray) outer_options = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(int));
    Census census = {self, outer_options, named, 1};
    int condition = REGEX_NONE;
    add_number(self->syntax, 0, 0);
    for (regex_skip_blanks(self); self->at < self->length; regex_skip_blanks(self)) {
        if (regex_sees(self, "(")) {
            gboolean is_condition = self->at == condition;
            condition = regex_sees(self, "(?(") ? self->at + 2 : REGEX_NONE;
            count_group(&census, is_condition);
        } else if (regex_sees(self, "[")) {
            regex_scan_class(self);
        } else if (regex_take(self, "\\")) {
            regex_scan_escape(self);
        } else if (regex_scan_unit(self) == ')' && outer_options->len) {
            self->options = g_array_index(outer_options, guint, outer_options->len - 1);
            g_array_set_size(outer_options, outer_options->len - 1);
        }
    }
    // Names get the free numbers after the unnamed groups.
    for (guint i = 0; i < named->len; i++) {
        while (regex_syntax_has_group(self->syntax, census.next_number))
            census.next_number++;
        add_number(self->syntax, census.next_number, g_array_index(named, int, i));
    }
}

gboolean regex_scan_reference(RegexScanner *self, gboolean *known) {
    int number = regex_scan_number(self);
    if (number != REGEX_NONE) {
        *known = regex_syntax_has_group(self->syntax, number);
        return TRUE;
    }
    g_autofree char *name = regex_scan_name(self);
    *known = g_hash_table_contains(self->syntax->names, name);
    return *name != 0;
}
