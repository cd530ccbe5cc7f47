#include "cli/recording.h"

#include "cli/scanning.h"
#include "cli/weaving.h"
#include "run/suite_pass.h"
#include "scan/supplement.h"
#include "weave/probes.h"

typedef struct {
    Job *job;
    const Weaving *weaving;
    const ScannedCode *code;
    const Symbol **members; // by site; NULL for a site that is no probe
    gboolean *is_executed;  // by site
} Recorder;

static void find_members(Recorder *self, const Survey *survey, const Subject *subject) {
    FOR_FILES(file, survey) {
        for (guint i = 0; file->probes && i < file->probes->len; i++) {
            const MemberProbe *probe = &g_array_index(file->probes, MemberProbe, i);
            self->members[probe->site] =
                regions_owner(subject->regions->pdata[file->source->number], probe->body->start);
        }
    }
}

static void add_hits(Recorder *self, Supplement *supplement, const char *method, const GArray *hits) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < hits->len; i++) {
        guint site = g_array_index(hits, Hit, i).site;
        self->is_executed[site] = TRUE;
        if (self->members[site])
            g_ptr_array_add(members, (gpointer)self->members[site]);
    }
    supplement_add(supplement, method, members);
}

static gboolean record_suite(Recorder *self, const Suite *suite, GError **error) {
    Job *job = self->job;
    g_autoptr(Rig) rig = weaving_rig_for(self->weaving, job, suite, error);
    g_autoptr(Station) station = rig ? station_new(rig, error) : NULL;
    g_autoptr(Selection) none = selection_new();
    g_autoptr(SuitePass) pass = station ? suite_pass_forward(station, none, NULL, error) : NULL;
    g_autoptr(ScannedTests) tests = pass ? scanned_tests_new(job, suite->project, NULL, error) : NULL;
    g_autoptr(Manifest) surface = tests ? manifest_of_build(job, tests, error) : NULL;
    if (!surface)
        return FALSE;

    g_autoptr(Supplement) supplement = supplement_new(tests->graph, self->code->graph, tests->manifest);
    for (guint i = 0; i < pass->roster->len; i++)
        add_hits(self, supplement, roster_at(pass->roster, i)->method, pass->tests[i].hits);
    add_hits(self, supplement, NULL, pass->discovery_hits);
    add_hits(self, supplement, NULL, pass->fixture_hits);
    g_autoptr(Manifest) recorded = supplement_finish(supplement);
    g_autofree char *path = recorded_manifest_path(suite->project);
    return manifest_deliver(job, surface, suite->project, project_property(suite->project, "manifest"), error) &&
           manifest_deliver(job, recorded, suite->project, path, error);
}

gboolean recording_write_manifests(Job *job, GError **error) {
    g_autoptr(Weaving) weaving = weaving_new_of_probes(job, error);
    g_autoptr(ScannedCode) code = weaving ? scanned_code_new(job, SCAN_OUTLINES, error) : NULL;
    if (!code)
        return FALSE;
    g_autofree const Symbol **members = g_new0(const Symbol *, weaving->site_count);
    g_autofree gboolean *is_executed = g_new0(gboolean, weaving->site_count);
    Recorder self = {job, weaving, code, members, is_executed};
    FOR_ITEMS(const Survey, survey, weaving->surveys)
        FOR_ITEMS(const Subject, subject, code->subjects)
            if (subject->project == survey->project)
                find_members(&self, survey, subject);
    FOR_ITEMS(const Suite, suite, job->plan->suites)
        if (!record_suite(&self, suite, error))
            return FALSE;
    for (guint site = 0; site < weaving->site_count; site++)
        if (members[site])
            g_debug("%s: %s", is_executed[site] ? "Executed" : "Not executed", members[site]->id);
    job_end_phase(job, "manifest");
    return TRUE;
}
