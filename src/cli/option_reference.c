#include "cli/option_reference.h"

#include "base/error.h"
#include "cli/command_table.h"
#include "cli/option_table.h"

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
    g_string_append(page, option->kind == TAKES_LIST ? " A list. |\n" : " |\n");
}

static void append_heading(GString *page, const char *heading) {
    g_string_append_printf(page, "\n## %s\n\n| Flag | Key | Meaning |\n|---|---|---|\n", heading);
}

static char *takers_of(const Option *option) {
    GString *names = g_string_new("For");
    const char *separator = "";
    FOR_COMMANDS(command) {
        if (command_takes(command, option)) {
            g_string_append_printf(names, "%s `%s`", separator, command->name);
            separator = ",";
        }
    }
    return g_string_free(names, FALSE);
}

// One table for each set of commands, in the order of their first rows.
static void append_working_options(GString *page) {
    g_autoptr(GHashTable) headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_OPTIONS(first) {
        g_autofree char *heading = takers_of(first);
        if (first->support != OPTION_WORKS || !g_hash_table_add(headings, g_strdup(heading)))
            continue;
        append_heading(page, heading);
        FOR_OPTIONS(option) {
            g_autofree char *takers = takers_of(option);
            if (option->support == OPTION_WORKS && g_str_equal(takers, heading))
                append_option(page, option);
        }
    }
}

static void append_options_with(GString *page, OptionSupport support, const char *heading) {
    append_heading(page, heading);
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
