#include "cli/scanning.h"

#include "project/graph.h"
#include "scan/notice.h"
#include "scan/surface.h"

static Subject *open_subject(Job *job, const Project *project, SubjectRole role, CallGraph *graph, GError **error) {
    g_autoptr(GPtrArray) sources = adapter_open(job->adapter, project, error);
    return sources ? subject_new(job->adapter, project, role, graph, error) : NULL;
}

ScannedTests *scanned_tests_new(Job *job, const Project *tests, GPtrArray *notices, GError **error) {
    g_autoptr(ScannedTests) self = g_new0(ScannedTests, 1);
    self->graph = call_graph_new();
    if (!(self->subject = open_subject(job, tests, SUBJECT_TESTS, self->graph, error)))
        return NULL;
    call_graph_close(self->graph);
    g_autoptr(GPtrArray) found = notices_new();
    if (!(self->manifest = surface_find(self->subject, self->graph, found, error)) ||
        !subject_weigh(self->subject, found, error))
        return NULL;
    if (notices && self->subject->settings.is_enabled)
        g_ptr_array_extend_and_steal(notices, g_steal_pointer(&found));
    job_end_phase(job, "tests");
    return g_steal_pointer(&self);
}

void scanned_tests_free(ScannedTests *self) {
    g_clear_pointer(&self->manifest, manifest_free);
    g_clear_pointer(&self->subject, subject_free);
    call_graph_free(self->graph);
    g_free(self);
}

// A project that --project leaves out still carries calls to the chosen one.
static GPtrArray *projects_to_outline(const Plan *plan) {
    GPtrArray *projects = g_ptr_array_new();
    FOR_ITEMS(const Suite, suite, plan->suites) {
        g_autoptr(GPtrArray) reached = graph_reach(suite->project);
        FOR_ITEMS(Project, project, reached)
            if (!project->is_test && !g_ptr_array_find(plan->targets, project, NULL) &&
                !g_ptr_array_find(projects, project, NULL))
                g_ptr_array_add(projects, project);
    }
    g_ptr_array_extend(projects, plan->targets, NULL, NULL);
    return projects;
}

ScannedCode *scanned_code_new(Job *job, ScanDepth depth, GError **error) {
    g_autoptr(ScannedCode) self = g_new(ScannedCode, 1);
    *self = (ScannedCode){call_graph_new(), g_ptr_array_new_with_free_func((GDestroyNotify)subject_free)};
    g_autoptr(GPtrArray) projects = projects_to_outline(job->plan);
    FOR_ITEMS(const Project, project, projects) {
        Subject *subject = open_subject(job, project, SUBJECT_CODE, self->graph, error);
        if (!subject)
            return NULL;
        g_ptr_array_add(self->subjects, subject);
        subject->settings.is_enabled &= g_ptr_array_find(job->plan->targets, project, NULL);
        if (depth == SCAN_TREES_TOO && subject->settings.is_enabled && !subject_read(subject, error))
            return NULL;
    }
    call_graph_close(self->graph);
    job_end_phase(job, "code");
    return g_steal_pointer(&self);
}

void scanned_code_free(ScannedCode *self) {
    g_ptr_array_unref(self->subjects);
    call_graph_free(self->graph);
    g_free(self);
}

static const Project *first_framework_of(const Job *job, const Project *tests) {
    FOR_ITEMS(const Project, project, job->projects)
        if (g_str_equal(project->path, tests->path) && project_is_set(project, "is_first_framework"))
            return project;
    return tests;
}

Manifest *manifest_of_build(Job *job, const ScannedTests *scanned, GError **error) {
    const Project *first = first_framework_of(job, scanned->subject->project);
    g_autoptr(ScannedTests) other = NULL;
    if (first != scanned->subject->project && !(scanned = other = scanned_tests_new(job, first, NULL, error)))
        return NULL;
    Manifest *manifest = manifest_new();
    manifest_merge(manifest, scanned->manifest);
    return manifest;
}

gboolean manifest_deliver(Job *job, Manifest *manifest, const Project *tests, const char *path, GError **error) {
    if (!manifest_save(manifest, first_framework_of(job, tests)->framework, path, error))
        return FALSE;
    console_note(job->console, "Wrote %s.", path);
    return TRUE;
}

char *recorded_manifest_path(const Project *tests) {
    g_autofree char *name = g_strconcat(tests->name, ".run.frameshift", NULL);
    return g_build_filename(project_property(tests, "manifest_folder"), name, NULL);
}
