#include "cli/options.h"

#include "base/error.h"
#include "cli/option_table.h"

Options *options_new(void) {
    Options *self = g_new(Options, 1);
    *self = (Options){
        .arguments = g_ptr_array_new(),
        .given = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .texts = g_string_chunk_new(256),
        .concurrency = g_get_num_processors(),
    };
    FOR_OPTIONS(option) {
        if (option->kind == TAKES_LIST && !*option_list(option, self))
            *option_list(option, self) = g_ptr_array_new();
        if (option->initial)
            option_take(option, self, option->initial, NULL);
    }
    return self;
}

void options_free(Options *self) {
    FOR_OPTIONS(option)
        if (option->kind == TAKES_LIST)
            g_clear_pointer(option_list(option, self), g_ptr_array_unref);
    g_ptr_array_unref(self->arguments);
    g_hash_table_unref(self->given);
    g_string_chunk_free(self->texts);
    g_free(self);
}

gboolean options_has(const Options *self, const char *name) {
    FOR_OPTIONS(option)
        if ((g_strcmp0(option->flag, name) == 0 || g_strcmp0(option->key, name) == 0) &&
            g_hash_table_contains(self->given, option))
            return TRUE;
    return FALSE;
}

const char *options_keep(Options *self, const char *text) {
    return g_string_chunk_insert(self->texts, text);
}

gboolean options_retry(const Options *self) {
    return self->retries_survivors || self->mutant_ids->len > 0;
}

// A default contradicts nothing, so that --break-at 90 works alone.
static gboolean check_order(const Options *self, const char *lower_flag, guint lower, const char *upper_flag,
                            guint upper, GError **error) {
    return lower <= upper || !options_has(self, lower_flag) || !options_has(self, upper_flag) ||
           fail(error, EXIT_USAGE, "%s (%s) is %u, above %s (%s), which is %u. Lower the first or raise the second.",
                lower_flag, option_table_find(lower_flag)->key, lower, upper_flag, option_table_find(upper_flag)->key,
                upper);
}

gboolean options_check(const Options *self, GError **error) {
    const Thresholds *limits = &self->thresholds;
    if (self->has_baseline && self->has_remote_baseline)
        return fail(error, EXIT_USAGE,
                    "allele keeps no baseline on a server. Remove baseline.provider, and let your CI cache the .allele "
                    "folder instead.");
    if (options_retry(self) && self->shard.count > 0)
        return fail(error, EXIT_USAGE, "--shard cannot divide --mutant or --survivors. Leave it out.");
    return check_order(self, "--break-at", limits->break_at, "--threshold-low", limits->low, error) &&
           check_order(self, "--threshold-low", limits->low, "--threshold-high", limits->high, error) &&
           check_order(self, "--break-at", limits->break_at, "--threshold-high", limits->high, error);
}
