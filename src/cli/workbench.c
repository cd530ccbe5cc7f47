// After a new build the compiler starts anew too, since it cannot unload the generators that it has loaded.
#include "cli/workbench.h"

#include "base/error.h"
#include "cli/command_line.h"
#include "cli/config_file.h"
#include "platform/files.h"
#include "weave/refresher.h"

// The times of files lag behind the clock by up to this much.
enum { CLOCK_TICK_US = 10 * 1000 };

struct Workbench {
    const GPtrArray *words;
    Console *console;
    char *config_path;
    Options *options;
    Job *job;
    Refresher *refresher;
    GPtrArray *lasting; // the names in the scratch folder that outlive a request
};

Workbench *workbench_new(const GPtrArray *words, Console *console) {
    return g_memdup2(&(Workbench){.words = words, .console = console}, sizeof(Workbench));
}

static void drop_job(Workbench *self) {
    g_clear_pointer(&self->lasting, g_ptr_array_unref);
    g_clear_pointer(&self->refresher, refresher_free);
    g_clear_pointer(&self->job, job_free);
    g_clear_pointer(&self->options, options_free);
}

void workbench_free(Workbench *self) {
    drop_job(self);
    g_free(self->config_path);
    g_free(self);
}

static Options *load_options(const Workbench *self, const char *config_path, GError **error) {
    g_autoptr(Options) options = command_line_parse((char *const *)self->words->pdata, error);
    if (options && config_path)
        options->config_file = options_keep(options, config_path);
    return options && config_file_apply(options, "", error) && options_check(options, error) ? g_steal_pointer(&options)
                                                                                             : NULL;
}

gboolean workbench_configure(Workbench *self, const char *path, GError **error) {
    g_autoptr(Options) options = load_options(self, path, error);
    if (options && g_strcmp0(path, self->config_path) != 0) {
        drop_job(self);
        g_free(self->config_path);
        self->config_path = g_strdup(path);
    }
    return options != NULL;
}

static gboolean build(Workbench *self, GError **error) {
    gint64 began_ns = g_get_real_time() * 1000;
    g_usleep(CLOCK_TICK_US);
    if (!(self->options = load_options(self, self->config_path, error)) ||
        !(self->job = job_new(self->options, self->console, error)))
        return FALSE;
    const Job *job = self->job;
    const char *scratch = scratch_path(job->scratch);
    RefresherOptions how = {job->adapter, job->projects, job->plan, scratch, self->options->config_file, began_ns};
    return (self->refresher = refresher_new(&how, error)) && (self->lasting = files_list(scratch, error));
}

Job *workbench_begin(Workbench *self, GError **error) {
    if (self->job)
        self->job->began = self->job->phase_began = g_get_monotonic_time();
    Refresh refresh = self->job ? refresher_update(self->refresher, error) : REFRESH_NEEDS_BUILD;
    if (refresh == REFRESH_NEEDS_BUILD) {
        drop_job(self);
        refresh = build(self, error) ? REFRESH_DONE : REFRESH_FAILED;
    }
    if (refresh == REFRESH_FAILED)
        drop_job(self);
    if (refresh != REFRESH_DONE)
        return NULL;
    job_end_phase(self->job, "refresh");
    return self->job;
}

void workbench_finish(Workbench *self, const GError *failure) {
    // The compiler may be gone.
    if (!self->job || (failure && error_exit_code(failure) == EXIT_FAULT) || !job_restart(self->job, NULL)) {
        drop_job(self);
        return;
    }
    const char *scratch = scratch_path(self->job->scratch);
    g_autoptr(GPtrArray) names = files_list(scratch, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(scratch, names->pdata[i], NULL);
        if (!g_ptr_array_find_with_equal_func(self->lasting, names->pdata[i], g_str_equal, NULL))
            files_remove(path, NULL);
    }
}
