#include "cli/option_reference.h"

#include <string.h>

#include "base/error.h"
#include "base/words.h"
#include "cli/command_table.h"
#include "cli/option_table.h"

#define SHARED_TAGS "projects mutants tests reports"
#define TABLE_HEAD "\n| Flag | Key | Meaning |\n|---|---|---|\n"

// Appends nothing if `text` is NULL.
static void append_cell(GString *page, const char *before, const char *text, const char *after) {
    g_autoptr(GString) cell = g_string_new(text);
    g_string_replace(cell, "|", "\\|", 0);
    if (text)
        g_string_append_printf(page, "%s%s%s", before, cell->str, after);
}

static void append_commands(GString *page) {
    g_string_append(page, "\n## Commands\n\n| Command | What it does |\n|---|---|\n");
    FOR_COMMANDS(command) {
        g_autofree char *usage = command_usage(command);
        append_cell(page, "| `", usage, "` | ");
        append_cell(page, "", command->help, " |\n");
    }
}

// The commands that take a flag with these tags, except those with the tag `unless`. NULL if there are none.
static char *commands_with(const char *tags, const char *unless) {
    GString *names = g_string_new(NULL);
    FOR_COMMANDS(command)
        if (words_meet(command->tags, tags) && !words_meet(command->tags, unless))
            g_string_append_printf(names, "%s`%s`", names->len ? ", " : "", command->name);
    return g_string_free(names, names->len == 0);
}

static char *first_tag(const Option *option) {
    return g_strndup(option->tags, strcspn(option->tags, " "));
}

static void append_option(GString *page, const Option *option) {
    g_autofree char *flags = option_flags(option);
    g_string_append(page, "|");
    append_cell(page, " `", flags, "`");
    g_string_append(page, " |");
    append_cell(page, " `", option->key, "`");
    g_autoptr(GString) help = g_string_new(option->help);
    g_string_replace(help, "*", "\\*", 0);
    append_cell(page, " | ", help->str, "");
    append_cell(page, " Default: `", option->initial, "`.");
    g_autofree char *tag = first_tag(option);
    g_autofree char *others = commands_with(option->tags, tag);
    append_cell(page, " Also for ", others, ".");
    g_string_append(page, option->kind == TAKES_LIST ? " A list. |\n" : " |\n");
}

static void append_heading(GString *page, const char *tag) {
    g_autofree char *commands = commands_with(tag, "");
    if (words_meet(SHARED_TAGS, tag))
        g_string_append_printf(page, "\n## %c%s\n\nFor %s.\n" TABLE_HEAD, g_ascii_toupper(*tag), tag + 1, commands);
    else
        g_string_append_printf(page, "\n## For %s\n" TABLE_HEAD, commands);
}

// An option stands under its first tag.
static void append_working_options(GString *page) {
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_OPTIONS(first) {
        g_autofree char *tag = first_tag(first);
        if (first->support != OPTION_WORKS || !g_hash_table_add(done, g_strdup(tag)))
            continue;
        append_heading(page, tag);
        FOR_OPTIONS(option) {
            g_autofree char *own_tag = first_tag(option);
            if (option->support == OPTION_WORKS && g_str_equal(own_tag, tag))
                append_option(page, option);
        }
    }
}

static void append_options_with(GString *page, OptionSupport support, const char *heading) {
    g_string_append_printf(page, "\n## %s\n" TABLE_HEAD, heading);
    FOR_OPTIONS(option)
        if (option->support == support)
            append_option(page, option);
}

char *option_reference(void) {
    GString *page = g_string_new("# Commands and options\n\n"
                                 "`allele options` prints this page. A flag takes its value as `--name value`, "
                                 "`--name=value` or `--name:value`;\n"
                                 "for a list, repeat it. Keys go in a [configuration file](configuration.md), where "
                                 "`a.b` means `\"a\": {\"b\": ...}`.\n");
    append_commands(page);
    append_working_options(page);
    append_options_with(page, OPTION_NEEDLESS, "Stryker.NET's options that are accepted and not needed");
    append_options_with(page, OPTION_REFUSED, "Stryker.NET's options that are refused");
    g_string_append(page, "\n## Exit codes\n\n| Code | Meaning |\n|---|---|\n");
#define X(name, code, meaning) g_string_append_printf(page, "| %d | %s |\n", code, meaning);
    EXIT_CODES(X)
#undef X
    return g_string_free(page, FALSE);
}
