#include "cli/scouting.h"

#include "cli/weaving.h"
#include "weave/probes.h"

// Sets `is_reached` for each site that a changed test visits.
static gboolean scout_suite(Job *job, const Weaving *weaving, const Suite *suite, gboolean *is_reached,
                            GError **error) {
    g_autoptr(Rig) rig = weaving_rig_for(weaving, job, suite, error);
    g_autoptr(Station) station = rig ? station_new(rig, error) : NULL;
    g_autoptr(Selection) none = selection_new();
    g_autoptr(SuitePass) pass = station ? suite_pass_forward(station, none, NULL, error) : NULL;
    if (!pass)
        return FALSE;
    g_autoptr(Selection) changed = since_select_tests(job->since, suite->project, pass->roster);
    console_note(job->console, "%u of the %u tests of %s have changed.", changed->len, pass->roster->len,
                 suite->project->name);
    for (guint i = 0; i < changed->len; i++) {
        const GArray *hits = pass->tests[selection_at(changed, i)].hits;
        for (guint j = 0; j < hits->len; j++)
            is_reached[g_array_index(hits, Hit, j).site] = TRUE;
    }
    return TRUE;
}

static gboolean is_code_without_probe(const Node *node) {
    return node->kind == GlobalStatement || (node->kind == ArgumentList && node->parent->parent->kind == BaseList) ||
           (node->kind == EqualsValueClause && node_is(node_unit(node), FieldDeclaration, PropertyDeclaration) &&
            !(node_unit(node)->flags & NODE_CONST));
}

// Code without a probe is woven in any case, and the baseline tells whether it was reached.
static void add_file(Job *job, const FileCandidates *file, const gboolean *is_reached) {
    const Source *source = file->source;
    g_autoptr(LineStarts) starts = line_starts_new(source->text, source->length);
    if (!file->probes)
        scope_add_lines(job->scope, source->path, (LineRange){1, starts->len});
    for (guint i = 0; file->probes && i < file->probes->len; i++) {
        const MemberProbe *probe = &g_array_index(file->probes, MemberProbe, i);
        LineRange lines = line_starts_span(starts, probe->body->parent->start, probe->body->parent->end);
        if (is_reached[probe->site]) {
            scope_add_lines(job->scope, source->path, lines);
            since_add_reached(job->since, source->path, lines);
        }
    }
    const Tree *tree = source->tree;
    for (const Node *node = tree->nodes; node < tree->nodes + tree->node_count;
         node = node->flags & NODE_STATEMENT ? node->after : node + 1)
        if (is_code_without_probe(node))
            scope_add_lines(job->scope, source->path, line_starts_span(starts, node->start, node->end));
}

static gboolean has_changed_tests(const Job *job) {
    for (guint i = 0; i < job->plan->suites->len; i++)
        if (since_has_tests(job->since, ((const Suite *)job->plan->suites->pdata[i])->project))
            return TRUE;
    return FALSE;
}

gboolean scouting_widen_scope(Job *job, GError **error) {
    if (job->since && !since_read_tests(job->since, job->plan, job->adapter, error))
        return FALSE;
    if (!job->since || !has_changed_tests(job))
        return TRUE;
    g_autoptr(Weaving) weaving = weaving_new_of_probes(job, error);
    if (!weaving)
        return FALSE;
    g_autofree gboolean *is_reached = g_new0(gboolean, weaving->site_count);
    for (guint i = 0; i < job->plan->suites->len; i++) {
        const Suite *suite = job->plan->suites->pdata[i];
        if (since_has_tests(job->since, suite->project) && !scout_suite(job, weaving, suite, is_reached, error))
            return FALSE;
    }
    for (guint i = 0; i < weaving->surveys->len; i++)
        FOR_FILES(file, (const Survey *)weaving->surveys->pdata[i])
            add_file(job, file, is_reached);
    job_end_phase(job, "scouting");
    return TRUE;
}
