#include "cli/help.h"

#include <string.h>

#include "base/error.h"
#include "cli/command_table.h"
#include "cli/option_table.h"

static void append_overview(GString *help) {
    g_string_append(help, "allele makes small faults in a C# program, and shows which ones the tests miss.\n"
                          "Run it where 'dotnet test' runs: in the folder of a test project or a solution.\n\n"
                          "Usage: allele COMMAND [FLAGS]\n\nCommands:\n");
    FOR_COMMANDS(command) {
        g_autofree char *usage = command_usage(command);
        g_string_append_printf(help, strlen(usage) < 18 ? "  %-18s" : "  %s\n                    ", usage);
        g_string_append_printf(help, "%s\n", command->help);
    }
    g_string_append(help, "\n'allele COMMAND --help' lists a command's flags.\n\nExit codes:\n");
#define X(name, code, meaning) g_string_append_printf(help, "  %-4d%s\n", code, meaning);
    EXIT_CODES(X)
#undef X
}

static void append_flag(GString *help, const Option *option) {
    g_autofree char *flags = option_flags(option);
    g_string_append_printf(help, "  %s\n      %s", flags, option->help);
    if (option->initial)
        g_string_append_printf(help, " Default: %s", option->initial);
    g_string_append(help, option->kind == TAKES_LIST ? " Repeatable.\n" : "\n");
}

static void append_command(GString *help, const Command *command) {
    g_autofree char *usage = command_usage(command);
    g_string_append_printf(help, "%sUsage: allele %s\n%s\n", help->len ? "\n" : "", usage, command->help);
    const char *heading = "\nFlags:\n";
    FOR_OPTIONS(option) {
        if (!option->flag || option->support != OPTION_WORKS || !command_takes(command, option))
            continue;
        g_string_append(help, heading);
        heading = "";
        append_flag(help, option);
    }
}

char *help_text(const GPtrArray *topic, GError **error) {
    g_autoptr(GString) help = g_string_new(NULL);
    g_autoptr(GString) start = g_string_new(NULL);
    for (guint i = 0; i < topic->len; i++)
        g_string_append_printf(start, "%s ", (const char *)topic->pdata[i]);
    if (topic->len == 0)
        append_overview(help);
    FOR_COMMANDS(command) {
        g_autofree char *name = g_strconcat(command->name, " ", NULL);
        if (topic->len && g_str_has_prefix(name, start->str))
            append_command(help, command);
    }
    if (help->len > 0)
        return g_string_free(g_steal_pointer(&help), FALSE);
    fail(error, EXIT_USAGE, "There is no command '%s'. 'allele --help' lists them.", g_strchomp(start->str));
    return NULL;
}
