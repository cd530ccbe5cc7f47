#include "run/ranking.h"

enum {
    REMEMBERED_KILLS = 24,
    REMEMBERED_LATE_VERDICTS = 10,
    FORECAST_WEIGHT = 100 * 1000,
    SAME_MEMBER_WEIGHT = 200,
    NEARBY_WEIGHT = 20,
    // Below this, a test's cost is lost in that of its clone.
    NEGLIGIBLE_COST_US = 2000,
    SLOW_FAILURE_US = 1000 * 1000,
};

static const double runs_for_a_kill[] = {
    [TRUST_FULL] = 1, [TRUST_IF_REPEATED] = 3, [TRUST_IF_UNHURRIED] = 3, [TRUST_IF_ALONE] = 10, [TRUST_FLAKY] = 50};

typedef struct {
    guint unit;
    guint32 test;
    gboolean was_slow;
} Kill;

struct Ranking {
    const Baseline *baseline;
    GMutex lock;
    Kill recent[REMEMBERED_KILLS];
    guint kill_count;
    double late_kill_chance;
};

Ranking *ranking_new(const Baseline *baseline) {
    Ranking *self = g_new0(Ranking, 1);
    self->baseline = baseline;
    self->late_kill_chance = 0.5;
    g_mutex_init(&self->lock);
    return self;
}

void ranking_free(Ranking *self) {
    g_mutex_clear(&self->lock);
    g_free(self);
}

void ranking_note_kill(Ranking *self, guint unit, guint32 test, gint64 took_us) {
    gboolean was_slow = took_us > SLOW_FAILURE_US + 2 * self->baseline->tests[test].worst_us;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->recent[self->kill_count++ % REMEMBERED_KILLS] = (Kill){unit, test, was_slow};
}

void ranking_note_late_verdict(Ranking *self, gboolean is_kill) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->late_kill_chance += (is_kill - self->late_kill_chance) / REMEMBERED_LATE_VERDICTS;
}

double ranking_late_kill_chance(Ranking *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->late_kill_chance;
}

static gint compare_promise(gconstpointer a, gconstpointer b) {
    double first = ((const RankedTest *)a)->promise;
    double second = ((const RankedTest *)b)->promise;
    return (first < second) - (first > second);
}

GArray *ranking_order(Ranking *self, guint unit, gint forecast, const Selection *candidates, gboolean adds_nearby) {
    Kill recent[REMEMBERED_KILLS];
    g_mutex_lock(&self->lock);
    guint count = MIN(self->kill_count, REMEMBERED_KILLS);
    for (guint age = 0; age < count; age++)
        recent[age] = self->recent[(self->kill_count - 1 - age) % REMEMBERED_KILLS];
    g_mutex_unlock(&self->lock);

    g_autoptr(Selection) tests = g_array_copy((Selection *)candidates);
    for (guint age = 0; adds_nearby && age < count; age++)
        selection_add(tests, recent[age].test);
    if (adds_nearby && forecast >= 0)
        selection_add(tests, (guint32)forecast);
    GArray *ranked = g_array_sized_new(FALSE, FALSE, sizeof(RankedTest), tests->len);
    for (guint i = 0; i < tests->len; i++) {
        guint32 test = selection_at(tests, i);
        const Test *known = &self->baseline->tests[test];
        double weight = (gint)test == forecast ? FORECAST_WEIGHT : 1;
        gint64 cost_us = NEGLIGIBLE_COST_US + known->cost_us;
        for (guint age = 0; age < count; age++) {
            if (recent[age].test != test)
                continue;
            weight += (recent[age].unit == unit ? SAME_MEMBER_WEIGHT : NEARBY_WEIGHT) / (1.0 + age / 4.0);
            cost_us += recent[age].was_slow ? SLOW_FAILURE_US : 0;
        }
        RankedTest entry = {test, weight > 1, weight / (runs_for_a_kill[known->trust] * (double)cost_us)};
        g_array_append_val(ranked, entry);
    }
    g_array_sort(ranked, compare_promise);
    return ranked;
}
