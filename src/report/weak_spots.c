#include "report/weak_spots.h"

#include "report/score.h"

// Whether tests reach the mutants inside this one and catch none, and none of those removes the same body.
static gboolean holds_only_survivors(const Results *results, const ResultMutant *outer) {
    Score score = {0};
    for (const ResultMutant *inner = outer + 1; inner < results->mutants + results->mutant_count &&
                                                inner->file == outer->file && inner->start_byte < outer->end_byte;
         inner++) {
        if (inner->status == STATUS_SURVIVED && g_strcmp0(inner->body_of, outer->body_of) == 0)
            return FALSE;
        score_add(&score, inner->status);
    }
    return score.counts[STATUS_SURVIVED] > 0 && score.detected + score.counts[STATUS_PENDING] == 0;
}

GArray *weak_spots_hollow_methods(const Results *results) {
    GArray *methods = g_array_new(FALSE, FALSE, sizeof(HollowMethod));
    const ResultMutant *last = NULL;
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        gboolean is_proved = mutant->status == STATUS_SURVIVED;
        if (!mutant->body_of || (last && last->file == mutant->file && mutant->start_byte < last->end_byte))
            continue;
        if (is_proved || (mutant->status == STATUS_IGNORED && holds_only_survivors(results, mutant))) {
            g_array_append_vals(methods, &(HollowMethod){mutant, is_proved}, 1);
            last = mutant;
        }
    }
    return methods;
}

static gboolean knows_every_killer(const Results *results) {
    gboolean has_kill = FALSE;
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        if (mutant->status == STATUS_PENDING || (mutant->killer != NO_TEST && mutant->killed_by_count == 0))
            return FALSE;
        has_kill |= mutant->killed_by_count > 0;
    }
    return has_kill;
}

GArray *weak_spots_idle_tests(const Results *results) {
    if (!knows_every_killer(results))
        return NULL;
    g_autofree guint *reached = g_new0(guint, results->test_count);
    g_autofree gboolean *kills = g_new0(gboolean, results->test_count);
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        for (guint j = 0; j < mutant->covered_by_count; j++)
            reached[mutant->covered_by[j]]++;
        for (guint j = 0; j < mutant->killed_by_count; j++)
            kills[mutant->killed_by[j]] = TRUE;
    }
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(IdleTest));
    for (guint i = 0; i < results->test_count; i++)
        if (!kills[i])
            g_array_append_vals(tests, &(IdleTest){&results->tests[i], reached[i]}, 1);
    return tests;
}
