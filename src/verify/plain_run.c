#include "verify/plain_run.h"

#include "base/interrupt.h"
#include "platform/process.h"
#include "setup/setup.h"

enum { CLOCK_FACTOR = 4, CLOCK_FLOOR_SECONDS = 20, POLL_US = 50 * 1000 };

typedef struct {
    ProcessId process;
    gint64 limit_us;
    GAsyncQueue *ended;
} Alarm;

// Returns whether it rang.
static gpointer keep_watch(gpointer data) {
    Alarm *self = data;
    gint64 began = g_get_monotonic_time();
    while (!interrupt_is_pending() && (self->limit_us == 0 || g_get_monotonic_time() - began < self->limit_us))
        if (g_async_queue_timeout_pop(self->ended, POLL_US))
            return NULL;
    process_kill(self->process);
    return self;
}

// A limit of 0 is none.
static gboolean run_dotnet(const PlainRun *self, GStrvBuilder *command, const char *const *variables, gint64 limit_us,
                           PlainResult *result, GError **error) {
    g_auto(GStrv) arguments = g_strv_builder_end(command);
    g_autofree char *entry = replica_path(self->replica, self->build->entry);
    g_autofree char *folder = g_path_get_dirname(entry);
    ProcessId process = process_start(
        &(ProcessOptions){
            .arguments = (const char **)arguments, .folder = folder, .settings = variables, .log = self->log},
        error);
    if (!process)
        return FALSE;
    g_autoptr(GAsyncQueue) ended = g_async_queue_new();
    Alarm alarm = {process, limit_us, ended};
    GThread *watch = g_thread_new("alarm", keep_watch, &alarm);
    gboolean has_passed = process_finish(process);
    g_async_queue_push(ended, &alarm);
    gboolean has_rung = g_thread_join(watch) != NULL;
    *result = has_passed ? PLAIN_PASSES : has_rung ? PLAIN_HANGS : PLAIN_FAILS;
    return interrupt_check(error);
}

static void add_option(GStrvBuilder *command, const char *name, const char *value) {
    if (value) {
        g_strv_builder_add(command, name);
        g_strv_builder_add(command, value);
    }
}

static gboolean build(const PlainRun *self, BuildOptions options, gboolean runs_analyzers, PlainResult *result,
                      GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *entry = replica_path(self->replica, options.entry);
    options.entry = entry;
    build_add_command(command, self->toolchain, &options);
    g_strv_builder_add(command, "-property:TreatWarningsAsErrors=false;WarningsAsErrors=;"
                                "MSBuildTreatWarningsAsErrors=false;CodeAnalysisTreatWarningsAsErrors=false");
    if (!runs_analyzers)
        g_strv_builder_add(command, "-property:RunAnalyzers=false");
    return run_dotnet(self, command, NULL, self->build_limit_us, result, error);
}

static gboolean test(const PlainRun *self, const Project *tests, PlainResult *result, GError **error) {
    static const char *const variables[] = {
        NO_DIFF_WINDOW,
        // A runaway mutant must not take the machine's memory.
        "DOTNET_GCHeapHardLimitPercent=0x19",
        // A filter may leave one of several projects without tests.
        "TESTINGPLATFORM_EXITCODE_IGNORE=8",
        NULL,
    };
    const Setup *setup = tests->setup;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_autofree char *project = replica_path(self->replica, tests->path);
    add_option(command, self->toolchain->dotnet, "test");
    if (setup->is_platform_command)
        g_strv_builder_add(command, "--project");
    add_option(command, project, "--no-build");
    add_option(command, "--framework", tests->framework);
    add_option(command, "--configuration", project_property(tests, "Configuration"));
    g_autofree char *platform = g_strconcat("-property:Platform=", project_property(tests, "Platform"), NULL);
    if (self->build->configuration && strchr(self->build->configuration, '|'))
        g_strv_builder_add(command, platform);
    if (setup->uses_platform && !setup->is_platform_command)
        g_strv_builder_add(command, "--");
    add_option(command, "--settings", setup->given_settings);
    add_option(command, "--filter", setup->given_filter);
    return run_dotnet(self, command, variables, self->test_limit_us, result, error);
}

static void set_limit(gint64 *limit_us, gint64 began) {
    if (*limit_us == 0)
        *limit_us = CLOCK_FLOOR_SECONDS * G_TIME_SPAN_SECOND + CLOCK_FACTOR * (g_get_monotonic_time() - began);
}

gboolean plain_run(PlainRun *self, gboolean runs_analyzers, PlainResult *result, GError **error) {
    gint64 began = g_get_monotonic_time();
    *result = PLAIN_PASSES;
    for (guint i = 0; i < build_count(self->build) && *result == PLAIN_PASSES; i++)
        if (!build(self, build_at(self->build, i), runs_analyzers, result, error))
            return FALSE;
    set_limit(&self->build_limit_us, began);
    *result = *result == PLAIN_FAILS ? PLAIN_DOES_NOT_BUILD : *result;
    began = g_get_monotonic_time();
    for (guint i = 0; i < self->plan->suites->len && *result == PLAIN_PASSES; i++)
        if (!test(self, ((Suite *)self->plan->suites->pdata[i])->project, result, error))
            return FALSE;
    set_limit(&self->test_limit_us, began);
    return TRUE;
}
