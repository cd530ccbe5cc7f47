#include "base/error.h"
#include "cli/command_line.h"
#include "cli/command_table.h"

static gboolean obey(const Options *options, Console *console, GError **error) {
    if (options->command->act)
        return options->command->act(options, console, error);
    g_autoptr(Job) job = job_new(options, console, error);
    return job && options->command->work(job, error);
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autoptr(Console) console = console_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Options) options = command_line_parse(arguments + 1, &error);
    if (options && options_check(options, &error) && obey(options, console, &error))
        return EXIT_OK;
    console_error(console, error->message);
    return (int)error_exit_code(error);
}
