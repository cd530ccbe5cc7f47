#include "cli/commands.h"

#include "base/error.h"
#include "cli/reporting.h"
#include "cli/scanning.h"
#include "report/reporters.h"
#include "scan/gaps.h"
#include "scan/helper.h"
#include "scan/manifest_reader.h"
#include "scan/notice_reports.h"

typedef struct {
    Job *job;
    Manifest *manifest; // of all suites
    GPtrArray *notices;
    gboolean is_stale;
} Scan;

static const struct {
    const char *reporter, *file_name;
    gboolean (*write)(const GPtrArray *notices, const char *root, const char *path, GError **error);
} formats[] = {{"json", "scan-report.json", notices_write_json}, {"sarif", "scan-report.sarif", notices_write_sarif}};

// NULL if they agree. The caller frees it.
static char *staleness(Manifest *old, Manifest *fresh) {
    char *difference = manifest_difference(old, fresh);
    g_autofree char *old_text = difference ? NULL : manifest_text(old, "");
    g_autofree char *fresh_text = difference ? NULL : manifest_text(fresh, "");
    return g_strcmp0(old_text, fresh_text) == 0 ? difference : g_strdup("the cases or the members of a test differ");
}

static void check_manifest(Scan *self, Manifest *fresh, const char *path, GPtrArray *notices) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(Manifest) old = manifest_load(path, MANIFEST_CURRENT, &cause);
    g_autofree char *difference = old ? staleness(old, fresh) : NULL;
    if (!old)
        notices_add_unusable(notices, path, cause);
    else if (difference)
        notices_add_for_manifest(notices, path, "is stale (%s).", difference);
    self->is_stale |= !old || difference;
}

static gboolean tend_manifest(Scan *self, const ScannedTests *scanned, GPtrArray *notices, GError **error) {
    const Project *tests = scanned->subject->project;
    g_autoptr(Manifest) manifest = manifest_of_build(self->job, scanned, error);
    if (manifest && self->job->options->checks_manifest)
        check_manifest(self, manifest, project_property(tests, "manifest"), notices);
    return manifest && (!self->job->options->writes_manifest ||
                        manifest_deliver(self->job, manifest, tests, project_property(tests, "manifest"), error));
}

static void merge_recorded(Scan *self, const Project *tests, GPtrArray *notices) {
    g_autofree char *path = recorded_manifest_path(tests);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Manifest) recorded = manifest_load(path, MANIFEST_RECORDED, &cause);
    if (recorded)
        manifest_merge_recorded(self->manifest, recorded);
    else
        notices_add_unusable(notices, path, cause);
}

static gboolean scan_tests(Scan *self, const Project *tests, GError **error) {
    const Options *options = self->job->options;
    g_autoptr(ScannedTests) scanned = scanned_tests_new(self->job, tests, self->notices, error);
    if (!scanned)
        return FALSE;
    g_autoptr(GPtrArray) notices = notices_new();
    manifest_merge(self->manifest, scanned->manifest);
    merge_recorded(self, tests, notices);
    if (((options->writes_manifest || options->checks_manifest) && !tend_manifest(self, scanned, notices, error)) ||
        !subject_weigh(scanned->subject, notices, error))
        return FALSE;
    g_ptr_array_extend_and_steal(self->notices, g_steal_pointer(&notices));
    return TRUE;
}

static gboolean scan_code(Scan *self, GError **error) {
    g_autoptr(ScannedCode) code = scanned_code_new(self->job, SCAN_TREES_TOO, error);
    if (!code)
        return FALSE;
    g_autoptr(Closure) closure = closure_new(code->graph, self->manifest);
    // From the last, which is still open.
    for (guint i = code->subjects->len; i-- > 0;) {
        Subject *subject = code->subjects->pdata[i];
        if (!subject->settings.is_enabled)
            continue;
        g_autoptr(GPtrArray) notices = notices_new();
        if ((i + 1 < code->subjects->len && !subject_resume(subject, error)) ||
            !gaps_find(subject, closure, notices, error) || !subject_weigh(subject, notices, error))
            return FALSE;
        g_ptr_array_extend_and_steal(self->notices, g_steal_pointer(&notices));
    }
    job_end_phase(self->job, "judge");
    return TRUE;
}

static gboolean report(Scan *self, GError **error) {
    const Options *options = self->job->options;
    Console *console = self->job->console;
    notices_tidy(self->notices);
    g_autofree char *text = notices_text(self->notices);
    console_print(console, text);
    console_note(console, "Scanned %u tests. Errors: %u, warnings: %u, infos: %u.", self->manifest->entries->len,
                 notices_count(self->notices, SEVERITY_ERROR), notices_count(self->notices, SEVERITY_WARNING),
                 notices_count(self->notices, SEVERITY_INFO));
    FOR_ITEMS(const Reporter, reporter, options->reporters) {
        gsize i = 0;
        while (i < G_N_ELEMENTS(formats) && !g_str_equal(formats[i].reporter, reporter->name))
            i++;
        if (i == G_N_ELEMENTS(formats)) {
            console_note(console, "A scan has no %s report, only json and sarif.", reporter->name);
            continue;
        }
        g_autofree char *path =
            g_build_filename(options->output ? options->output : STORE_FOLDER, "reports", formats[i].file_name, NULL);
        if (!formats[i].write(self->notices, self->job->plan->root, path, error))
            return FALSE;
        console_note(console, "Wrote %s.", path);
    }
    return TRUE;
}

gboolean command_scan(Job *job, GError **error) {
    g_autoptr(Manifest) manifest = manifest_new();
    g_autoptr(GPtrArray) notices = notices_new();
    Scan scan = {job, manifest, notices, FALSE};
    FOR_ITEMS(const Suite, suite, job->plan->suites)
        if (!scan_tests(&scan, suite->project, error))
            return FALSE;
    if (!scan_code(&scan, error) || !report(&scan, error))
        return FALSE;
    if (scan.is_stale)
        return fail(error, EXIT_SCAN_FAILED, "A manifest is missing or stale. Run 'allele scan --write-manifest'.");
    return notices_count(notices, SEVERITY_ERROR) == 0 || fail(error, EXIT_SCAN_FAILED, "The scan reports errors.");
}

gboolean command_scan_helper(G_GNUC_UNUSED const Options *options, G_GNUC_UNUSED Console *console, GError **error) {
    return helper_serve(error);
}
