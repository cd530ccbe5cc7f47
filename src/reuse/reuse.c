#include "reuse/reuse.h"

#include <string.h>

#include "base/paths.h"
#include "project/graph.h"
#include "run/coverage.h"
#include "store/index_set.h"
#include "store/precedents.h"

struct Reuse {
    const Baseline *baseline;
    const Results *results;
    Basis *basis;
    Namesakes *namesakes;
    Digest id, program; // of the packed basis, and of its code and tests
    gint *site_facts, *test_facts;
    Precedents *precedents;
    GHashTable *differences; // by the id of an earlier basis; NULL if that is gone
    const char *obstacle;
};

static void free_difference(gpointer difference) {
    g_clear_pointer(&difference, difference_free);
}

Reuse *reuse_new(const Premises *premises, const Rig *rig, const Baseline *baseline, Store *store, GError **error) {
    Reuse *self = g_new(Reuse, 1);
    *self = (Reuse){baseline,
                    premises->results,
                    basis_new(),
                    namesakes_new(),
                    .site_facts = g_new(gint, baseline->site_count),
                    .test_facts = g_new(gint, baseline->test_count),
                    .differences = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_difference)};
    g_autoptr(GPtrArray) projects = graph_reach(rig->tests);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < projects->len; i++)
        g_ptr_array_add(names, path_with_extension(strrchr(((Project *)projects->pdata[i])->assembly, '/') + 1, ""));
    Inquiry inquiry = {premises, rig, baseline, projects, names, self->basis, self->namesakes};
    inquire_into_tools(&inquiry);
    inquire_into_code(&inquiry, self->site_facts, self->test_facts);
    inquire_into_files(&inquiry);

    g_autoptr(GBytes) packed = basis_pack(self->basis);
    self->id = digest_bytes(0, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    self->program = basis_digest(self->basis);
    g_autofree char *suite = path_relative(rig->tests->path, premises->root);
    self->precedents = precedents_open(store, digest_text(digest_text(0, suite), rig->tests->framework), error);
    if (self->precedents && precedents_add_basis(self->precedents, self->id, packed, error))
        return self;
    reuse_free(self);
    return NULL;
}

void reuse_free(Reuse *self) {
    g_clear_pointer(&self->precedents, precedents_free);
    g_hash_table_unref(self->differences);
    g_free(self->site_facts);
    g_free(self->test_facts);
    namesakes_free(self->namesakes);
    basis_free(self->basis);
    g_free(self);
}

// A basis that is of no use may be pruned, so it does no harm if one cannot be touched.
static const Difference *difference_from(Reuse *self, Digest id) {
    if (!g_hash_table_contains(self->differences, &id)) {
        g_autoptr(GBytes) earlier = precedents_get_basis(self->precedents, id);
        Difference *difference = earlier ? basis_compare(self->basis, earlier) : NULL;
        g_hash_table_insert(self->differences, g_memdup2(&id, sizeof id), difference);
        if (difference && difference->obstacle)
            self->obstacle = difference->obstacle;
        else
            precedents_touch_basis(self->precedents, id, NULL);
    }
    return g_hash_table_lookup(self->differences, &id);
}

static gboolean is_kill(Status status) {
    return status == STATUS_KILLED || status == STATUS_TIMEOUT;
}

// `[default]` calls `Add` without naming it.
static Digest meaning_of(const Reuse *self, const Mutant *mutant) {
    const char *replacement = mutant->result.replacement;
    const char *member = self->results->files[mutant->result.file].source + mutant->unit_start;
    Digest digest = namesakes_digest(self->namesakes, mutant->context, member, mutant->unit_end - mutant->unit_start);
    digest = namesakes_digest(self->namesakes, digest, replacement, strlen(replacement));
    return *replacement == '[' ? namesakes_digest(self->namesakes, digest, "Add", strlen("Add")) : digest;
}

// A mutant that has come to carry state, or to need a build, has another kind of trial. The rows of a test share one
// fact, so only their number tells that one more has come to reach a survivor.
static Digest subject_of(const Reuse *self, const Mutant *mutant, const Coverage *coverage, Status status) {
    const guint32 trial[] = {coverage->carries_state, mutant_needs_build(mutant),
                             is_kill(status) ? 0 : coverage->tests->len};
    return digest_bytes(meaning_of(self, mutant), trial, sizeof trial);
}

// A test may have come to reach it through an edit elsewhere. If it carries state, any test may notice.
static gboolean has_faced_its_tests(const Reuse *self, const Difference *difference, const Selection *ran,
                                    const Coverage *coverage) {
    for (guint i = 0; i < coverage->tests->len; i++) {
        gint earlier = difference->earlier[self->test_facts[selection_at(coverage->tests, i)]];
        if (earlier == NO_FACT || !selection_has(ran, (guint32)earlier))
            return FALSE;
    }
    return !(coverage->carries_state && difference->has_new_test);
}

static gboolean stands(const Reuse *self, const Precedent *precedent, const Difference *difference,
                       const Coverage *coverage) {
    if (!difference->has_any_change)
        return TRUE;
    g_autoptr(Selection) ran =
        precedent->ran && !difference->obstacle ? index_set_unpack(precedent->ran, difference->earlier_count) : NULL;
    for (guint i = 0; ran && i < ran->len; i++)
        if (difference->has_changed[selection_at(ran, i)])
            return FALSE;
    return ran && (is_kill(precedent->status) || has_faced_its_tests(self, difference, ran, coverage));
}

static gint find_killer(const Reuse *self, const Precedent *precedent, const Difference *difference) {
    if (precedent->killer < 0 || (guint)precedent->killer >= difference->earlier_count)
        return NO_TEST;
    for (guint test = 0, row = 0; test < self->baseline->test_count; test++)
        if (self->test_facts[test] == difference->present[precedent->killer] && row++ == precedent->killer_row)
            return (gint)test;
    return NO_TEST;
}

// A new test is often written to kill a survivor.
static gint forecast_from(const Reuse *self, const Precedent *precedent, const Difference *difference) {
    if (precedent->status == STATUS_SURVIVED && !difference->has_new_test)
        return FORECAST_SURVIVAL;
    gint killer = find_killer(self, precedent, difference);
    return killer != NO_TEST && self->baseline->tests[killer].runs ? killer : NO_TEST;
}

gboolean reuse_recall(Reuse *self, const Mutant *mutant, Verdict *verdict, gint *forecast) {
    g_auto(Precedent) precedent = {0};
    const Difference *difference =
        precedents_get(self->precedents, mutant->result.id, &precedent) ? difference_from(self, precedent.basis) : NULL;
    if (!difference)
        return FALSE;
    g_auto(Coverage) coverage = coverage_of(self->baseline, mutant);
    if (precedent.subject != subject_of(self, mutant, &coverage, precedent.status) ||
        !stands(self, &precedent, difference, &coverage)) {
        *forecast = forecast_from(self, &precedent, difference);
        return FALSE;
    }
    *verdict = (Verdict){.status = precedent.status,
                         .killer = find_killer(self, &precedent, difference),
                         .reason = g_steal_pointer(&precedent.reason),
                         .faced_all = precedent.cleared == self->program};
    return TRUE;
}

const char *reuse_obstacle(const Reuse *self) {
    return self->obstacle;
}

// NULL if that is nothing.
static GBytes *pack_trace(const Reuse *self, const Trace *trace, TraceFlags wanted) {
    g_autofree guint8 *has_run = g_malloc0(basis_length(self->basis));
    for (guint site = 0; site < self->baseline->site_count; site++)
        if ((trace->sites[site] & wanted) && self->site_facts[site] != NO_FACT)
            has_run[self->site_facts[site]] = TRUE;
    for (guint test = 0; test < self->baseline->test_count; test++)
        if (trace->tests[test] & wanted)
            has_run[self->test_facts[test]] = TRUE;
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 fact = 0; fact < basis_length(self->basis); fact++)
        if (has_run[fact])
            g_array_append_val(facts, fact);
    return facts->len ? index_set_pack((const guint32 *)facts->data, facts->len) : NULL;
}

// A kill rests only on the attempts that failed. What could not be decided is tried again in every run.
gboolean reuse_keep(Reuse *self, const Mutant *mutant, const Verdict *verdict, const Trace *trace, GError **error) {
    if (verdict->status == STATUS_PENDING || verdict->status == STATUS_RUNTIME_ERROR)
        return precedents_put(self->precedents, mutant->result.id, NULL, error);
    g_auto(Coverage) coverage = coverage_of(self->baseline, mutant);
    g_auto(Precedent) precedent = {
        .basis = self->id,
        .subject = subject_of(self, mutant, &coverage, verdict->status),
        .status = verdict->status,
        .reason = g_strdup(verdict->reason),
        .killer = verdict->killer == NO_TEST ? NO_TEST : self->test_facts[verdict->killer],
        .ran = trace && !mutant_needs_build(mutant)
                   ? pack_trace(self, trace, is_kill(verdict->status) ? TRACE_FAILED : TRACE_RAN)
                   : NULL,
        .cleared = verdict->faced_all ? self->program : 0,
    };
    for (gint test = 0; test < verdict->killer; test++)
        precedent.killer_row += self->test_facts[test] == precedent.killer;
    return precedents_put(self->precedents, mutant->result.id, &precedent, error);
}

gboolean reuse_clear(Reuse *self, const Mutant *mutant, GError **error) {
    return precedents_set_cleared(self->precedents, mutant->result.id, self->program, error);
}

gboolean reuse_disown(Reuse *self, GError **error) {
    return precedents_forget_basis(self->precedents, self->id, error);
}
