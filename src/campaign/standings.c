#include "campaign/standings.h"

// Among the verdicts of several suites, the weightiest stands.
static int weight_of(Status status) {
    static const int weights[STATUS_COUNT] = {
        [STATUS_NO_COVERAGE] = 1, [STATUS_SURVIVED] = 2, [STATUS_RUNTIME_ERROR] = 3,
        [STATUS_KILLED] = 4,      [STATUS_TIMEOUT] = 4,  [STATUS_COMPILE_ERROR] = 5};
    return weights[status];
}

static const Front *weightiest_front(const Standings *self, const Mutant *mutant) {
    const Front *best = self->fronts->pdata[0];
    for (guint i = 1; i < self->fronts->len; i++) {
        const Front *front = self->fronts->pdata[i];
        if (weight_of(front->rulings[mutant->index].status) > weight_of(best->rulings[mutant->index].status))
            best = front;
    }
    return best;
}

gboolean standings_is_decided(const Standings *self, const Mutant *mutant) {
    return weight_of(weightiest_front(self, mutant)->rulings[mutant->index].status) >=
           weight_of(self->killers ? STATUS_COMPILE_ERROR : STATUS_KILLED);
}

static gboolean has_all_rulings(const Standings *self, const Mutant *mutant) {
    for (guint i = 0; i < self->fronts->len; i++) {
        const Ruling *ruling = &((const Front *)self->fronts->pdata[i])->rulings[mutant->index];
        if (ruling->is_needed && ruling->status == STATUS_PENDING)
            return FALSE;
    }
    return TRUE;
}

gboolean standings_store(const Standings *self, const Mutant *mutant, GError **error) {
    ResultMutant result = mutant->result;
    g_autoptr(GArray) covered_by = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) killed_by = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < self->fronts->len; i++) {
        const Front *front = self->fronts->pdata[i];
        result.carries_state |= front_append_coverage(front, mutant, covered_by);
        if (self->killers && weight_of(result.status) == weight_of(STATUS_KILLED))
            killers_append(self->killers, front->baseline, mutant, front->first_test, killed_by);
    }
    result.covered_by = (const guint32 *)covered_by->data;
    result.covered_by_count = covered_by->len;
    result.killed_by = (const guint32 *)killed_by->data;
    result.killed_by_count = killed_by->len;
    return store_set_verdict(self->store, mutant->index, &result, error) &&
           (!self->hear || self->hear(self->hearer, &result, error));
}

gboolean standings_update(Standings *self, Mutant *mutant, GError **error) {
    const Front *front = weightiest_front(self, mutant);
    gboolean is_settled = standings_is_decided(self, mutant) || has_all_rulings(self, mutant);
    Ruling ruling = is_settled ? front->rulings[mutant->index] : (Ruling){.killer = NO_TEST};
    ResultMutant *result = &mutant->result;
    gboolean was_settled = result->status != STATUS_PENDING;
    self->done += is_settled - was_settled;
    self->survived += (ruling.status == STATUS_SURVIVED) - (result->status == STATUS_SURVIVED);
    result->status = ruling.status;
    result->reason = ruling.reason;
    result->killer = ruling.killer == NO_TEST ? NO_TEST : (gint)front->first_test + ruling.killer;
    if (is_settled)
        return standings_store(self, mutant, error);
    return !was_settled || store_set_verdict(self->store, mutant->index, result, error);
}
