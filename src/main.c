#include "base/error.h"
#include "cli/commands.h"

static gboolean obey(const Options *options, Console *console, GError **error) {
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION) {
        g_autofree char *text = options->command == COMMAND_HELP ? options_help() : g_strdup("allele " ALLELE_VERSION "\n");
        console_print(console, text);
        return TRUE;
    }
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
