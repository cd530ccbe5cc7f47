#include "run/baseline.h"

// Work that is done once, such as filling a cache, rarely changes a count by this much.
enum { UNSTEADY_DIFFERENCE = 10 * 1000 };

// One test's hits at each site, in either pass.
typedef struct {
    gint64 forward, reverse;
} Counts;

static gint64 mark_outside_tests(Baseline *self, const GArray *hits) {
    gint64 steps = 0;
    for (guint i = 0; i < hits->len; i++) {
        self->sites[g_array_index(hits, Hit, i).site].carries_state = TRUE;
        steps += g_array_index(hits, Hit, i).count;
    }
    return steps;
}

// Enters each site of `hits` once, and clears its counts.
static void enter_sites(Baseline *self, guint32 number, const GArray *hits, Counts *counts) {
    Test *test = &self->tests[number];
    for (guint i = 0; i < hits->len; i++) {
        guint site = g_array_index(hits, Hit, i).site;
        Counts count = counts[site];
        counts[site] = (Counts){0};
        if (count.forward == 0 && count.reverse == 0)
            continue;
        Reach *reach = &self->sites[site];
        reach->tests = reach->tests ? reach->tests : g_array_new(FALSE, FALSE, sizeof(guint32));
        g_array_append_val(reach->tests, number);
        reach->carries_state |= count.forward != count.reverse;
        if (count.forward && (reach->first_test == NO_TEST || test->position < self->tests[reach->first_test].position))
            reach->first_test = (gint)number;
        self->shared_steps += MAX(count.forward - count.reverse, 0);
        test->site_count++;
        test->steps += MAX(count.forward, count.reverse);
        test->is_unsteady |= count.forward && count.reverse && ABS(count.forward - count.reverse) > UNSTEADY_DIFFERENCE;
    }
}

static void enter_test(Baseline *self, guint number, const TestRecord *forward, const TestRecord *reverse,
                       Counts *counts) {
    self->tests[number] = (Test){
        .cost_us = reverse->failure ? forward->cost_us : MIN(forward->cost_us, reverse->cost_us),
        .worst_us = reverse->failure ? forward->cost_us : MAX(forward->cost_us, reverse->cost_us),
        .position = forward->position,
        // A test that is skipped as it runs, by an assumption, may fail under a mutant.
        .runs = forward->passed || forward->hits->len > 0,
        .is_dependent = reverse->failure != NULL,
        .trust = forward->writes_outside ? TRUST_IF_ALONE : TRUST_FULL,
    };
    if (reverse->failure)
        g_debug("%s fails in reverse order: %s", roster_at(self->roster, number)->name, reverse->failure);
    if (!self->tests[number].runs)
        return;
    self->running_count++;
    for (guint i = 0; i < forward->hits->len; i++)
        counts[g_array_index(forward->hits, Hit, i).site].forward += g_array_index(forward->hits, Hit, i).count;
    for (guint i = 0; i < reverse->hits->len; i++)
        counts[g_array_index(reverse->hits, Hit, i).site].reverse += g_array_index(reverse->hits, Hit, i).count;
    enter_sites(self, number, forward->hits, counts);
    enter_sites(self, number, reverse->hits, counts);
}

Baseline *baseline_new(const SuitePass *forward, const SuitePass *reverse, guint site_count) {
    Baseline *self = g_new(Baseline, 1);
    *self = (Baseline){
        .roster = g_array_ref(forward->roster),
        .tests = g_new0(Test, forward->roster->len),
        .test_count = forward->roster->len,
        .sites = g_new(Reach, site_count),
        .site_count = site_count,
        .setup_us = forward->discovery_us + forward->fixture_us,
        .idle_us = forward->idle_us,
        .peak_bytes = forward->peak_bytes,
        .left_out = selection_new(),
        .writes = writes_new(),
    };
    for (guint i = 0; i < forward->writes->len; i++)
        g_ptr_array_add(self->writes, g_strdup(forward->writes->pdata[i]));
    for (guint i = 0; reverse && i < reverse->writes->len; i++)
        g_ptr_array_add(self->writes, g_strdup(reverse->writes->pdata[i]));
    for (guint site = 0; site < site_count; site++)
        self->sites[site] = (Reach){.first_test = NO_TEST};
    self->setup_steps =
        mark_outside_tests(self, forward->discovery_hits) + mark_outside_tests(self, forward->fixture_hits);

    g_autofree Counts *counts = g_new0(Counts, site_count);
    for (guint i = 0; i < self->test_count; i++)
        enter_test(self, i, &forward->tests[i], reverse ? &reverse->tests[i] : &forward->tests[i], counts);
    for (guint site = 0; !reverse && site < site_count; site++)
        self->sites[site].carries_state |= self->sites[site].tests != NULL;
    return self;
}

void baseline_free(Baseline *self) {
    for (guint site = 0; site < self->site_count; site++)
        g_clear_pointer(&self->sites[site].tests, g_array_unref);
    g_free(self->sites);
    g_free(self->tests);
    g_array_unref(self->roster);
    g_array_unref(self->left_out);
    g_clear_pointer(&self->writes, g_ptr_array_unref);
    g_free(self->record);
    g_free(self);
}

Station *baseline_new_station(const Baseline *self, const Rig *rig, GError **error) {
    g_autoptr(Station) station = station_new(rig, error);
    if (!station || (self->writes && !station_confine(station, self->writes, self->began_ns, error)))
        return NULL;
    station->skips_optimiser = self->skips_optimiser;
    return g_steal_pointer(&station);
}

gint64 baseline_cost_us(const Baseline *self, const Selection *tests) {
    gint64 cost_us = 0;
    for (guint i = 0; i < tests->len; i++)
        cost_us += self->tests[selection_at(tests, i)].cost_us;
    return cost_us;
}
