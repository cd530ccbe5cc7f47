#include "base/error.h"
#include "cli/commands.h"
#include "mutate/reference.h"

static gboolean print_and_free(Console *console, char *text) {
    console_print(console, text);
    g_free(text);
    return TRUE;
}

static gboolean obey(const Options *options, Console *console, GError **error) {
    if (options->command == COMMAND_HELP)
        return print_and_free(console, options_help());
    if (options->command == COMMAND_VERSION)
        return print_and_free(console, g_strdup("allele " ALLELE_VERSION "\n"));
    if (options->command == COMMAND_OPERATORS)
        return print_and_free(console, reference_of_operators());
    g_autoptr(Job) job = job_new(options, console, error);
    return job && (options->command == COMMAND_RUN ? command_run : command_list)(job, error);
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autoptr(Console) console = console_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Options) options = options_parse(arguments + 1, &error);
    if (options && obey(options, console, &error))
        return EXIT_OK;
    console_error(console, error->message);
    return (int)error_exit_code(error);
}
