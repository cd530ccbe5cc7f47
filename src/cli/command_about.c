// The commands that describe allele itself.
#include "cli/commands.h"

#include "cli/completions.h"
#include "cli/help.h"
#include "cli/option_json.h"
#include "cli/option_reference.h"
#include "mutate/reference.h"

static gboolean print_and_free(Console *console, char *text) {
    if (!text)
        return FALSE;
    console_print(console, text);
    g_free(text);
    return TRUE;
}

gboolean command_completions(const Options *options, Console *console, GError **error) {
    return print_and_free(console, completions_for(options->arguments->pdata[0], error));
}

gboolean command_config(const Options *options, Console *console, G_GNUC_UNUSED GError **error) {
    return print_and_free(console, option_json_settings(options));
}

gboolean command_options(G_GNUC_UNUSED const Options *options, Console *console, G_GNUC_UNUSED GError **error) {
    return print_and_free(console, option_reference());
}

gboolean command_schema(G_GNUC_UNUSED const Options *options, Console *console, G_GNUC_UNUSED GError **error) {
    return print_and_free(console, option_json_schema());
}

gboolean command_help(const Options *options, Console *console, GError **error) {
    return print_and_free(console, help_text(options->arguments, error));
}

gboolean command_operators(G_GNUC_UNUSED const Options *options, Console *console, G_GNUC_UNUSED GError **error) {
    return print_and_free(console, reference_of_operators());
}

gboolean command_version(G_GNUC_UNUSED const Options *options, Console *console, G_GNUC_UNUSED GError **error) {
    console_print(console, "allele " ALLELE_VERSION "\n");
    return TRUE;
}
