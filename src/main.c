#include "base/error.h"
#include "cli/command_line.h"
#include "cli/command_table.h"
#include "cli/config_file.h"
#include "cli/reporting.h"
#include "platform/secrets.h"

static void withdraw_dashboard_key(Options *options, char **arguments) {
    g_autofree char *key = secret_take(DASHBOARD_KEY_VARIABLE);
    if (options->dashboard.key)
        secret_blot(arguments, options->dashboard.key);
    else if (key)
        options->dashboard.key = options_keep(options, key);
}

static gboolean obey(Options *options, Console *console, GError **error) {
    if (!(options->command->reads_config_later || config_file_apply(options, "", error)) ||
        !options_check(options, error))
        return FALSE;
    if (options->config_file)
        console_note(console, "Using %s.", options->config_file);
    if (options->command->act)
        return options->command->act(options, console, error);
    g_autoptr(Job) job = reporting_check(options, console, error) ? job_new(options, console, error) : NULL;
    return job && options->command->work(job, error);
}

int main(G_GNUC_UNUSED int count, char **arguments) {
    g_autoptr(Console) console = console_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(Options) options = command_line_parse(arguments + 1, &error);
    if (options)
        withdraw_dashboard_key(options, arguments + 1);
    if (options && obey(options, console, &error) && console_check(&error))
        return EXIT_OK;
    console_error(console, error->message);
    return (int)error_exit_code(error);
}
