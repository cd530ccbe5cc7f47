#include "cli/option.h"

#include <string.h>

#include "base/error.h"

const char *option_name(const Option *self) {
    return self->flag ? self->flag : self->key;
}

GPtrArray **option_list(const Option *self, Options *options) {
    return G_STRUCT_MEMBER_P(options, self->field);
}

gboolean option_has_choices(const Option *self) {
    return self->value && strchr(self->value, '|');
}

gboolean option_takes_path(const Option *self) {
    return g_strcmp0(self->value, "FILE") == 0 || g_strcmp0(self->value, "FOLDER") == 0;
}

char *option_flags(const Option *self) {
    if (!self->flag)
        return NULL;
    GString *flags = g_string_new(self->short_flag);
    g_string_append_printf(flags, "%s%s", self->short_flag ? ", " : "", self->flag);
    if (self->value)
        g_string_append_printf(flags, self->bare ? " [%s]" : " %s", self->value);
    return g_string_free(flags, FALSE);
}

void option_record(const Option *self, Options *options, const char *value) {
    if (!g_hash_table_contains(options->given, self))
        g_hash_table_insert(options->given, (gpointer)self, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(options->given, self), (gpointer)options_keep(options, value));
}

int option_find_choice(const Option *self, const char *value) {
    g_auto(GStrv) choices = g_strsplit(self->value, "|", -1);
    for (int i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(choices[i], value) == 0)
            return i;
    return -1;
}

gboolean option_refuse_choice(const Option *self, const char *value, GError **error) {
    g_autoptr(GString) choices = g_string_new(self->value);
    g_string_replace(choices, "|", ", ", 0);
    return fail(error, EXIT_USAGE, "%s does not take '%s'. Give one of: %s.", option_name(self), value, choices->str);
}

static gboolean store_number(const Option *self, Options *options, const char *value, GError **error) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(value, 10, self->least, self->most, &number, NULL))
        return fail(error, EXIT_USAGE, "%s does not take '%s'. Give a whole number from %u to %u.", option_name(self),
                    value, self->least, self->most);
    G_STRUCT_MEMBER(guint, options, self->field) = (guint)number;
    return TRUE;
}

static gboolean store_decimal(const Option *self, Options *options, const char *value, GError **error) {
    char *end = NULL;
    gdouble number = g_ascii_strtod(value, &end);
    if (*end || !(number > self->least && number <= self->most))
        return fail(error, EXIT_USAGE, "%s does not take '%s'. Give a number above %u and up to %u, such as %u.5.",
                    option_name(self), value, self->least, self->most, self->least);
    G_STRUCT_MEMBER(gdouble, options, self->field) = number;
    return TRUE;
}

static gboolean store_choice(const Option *self, Options *options, const char *value, GError **error) {
    int choice = option_find_choice(self, value);
    if (choice < 0)
        return option_refuse_choice(self, value, error);
    G_STRUCT_MEMBER(int, options, self->field) = self->numbers[choice];
    return TRUE;
}

gboolean option_store(const Option *self, Options *options, const char *value, GError **error) {
    switch (self->kind) {
    case TAKES_NOTHING:
        G_STRUCT_MEMBER(gboolean, options, self->field) = g_str_equal(value, "true");
        break;
    case TAKES_TEXT:
        G_STRUCT_MEMBER(const char *, options, self->field) = value;
        break;
    case TAKES_NUMBER:
        return store_number(self, options, value, error);
    case TAKES_DECIMAL:
        return store_decimal(self, options, value, error);
    case TAKES_CHOICE:
        return store_choice(self, options, value, error);
    case TAKES_LIST:
        g_ptr_array_add(*option_list(self, options), (gpointer)value);
        break;
    }
    return TRUE;
}

gboolean option_take(const Option *self, Options *options, const char *value, GError **error) {
    if (self->support == OPTION_NEEDLESS)
        return TRUE;
    if (self->support == OPTION_REFUSED)
        return fail(error, EXIT_USAGE, "%s is not supported. %s", option_name(self), self->help);
    return (self->take ? self->take : option_store)(self, options, options_keep(options, value), error);
}
