#include "run/trace.h"

Trace *trace_new(const Baseline *baseline) {
    Trace *self = g_new(Trace, 1);
    *self = (Trace){g_malloc0(baseline->site_count + 1), g_malloc0(baseline->test_count + 1)};
    return self;
}

void trace_free(Trace *self) {
    g_free(self->sites);
    g_free(self->tests);
    g_free(self);
}

void trace_add(Trace *self, const Ladder *ladder, guint rung, const Outcome *outcome) {
    guint8 flags = outcome->ending == REPLY_DONE ? TRACE_RAN : TRACE_RAN | TRACE_FAILED;
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    switchboard_harvest(ladder->station->switchboard, hits);
    for (guint i = 0; i < hits->len; i++)
        self->sites[g_array_index(hits, Hit, i).site] |= flags;
    for (guint site = 0; site < ladder->baseline->site_count; site++)
        self->sites[site] |= ladder->last_rung[site] < rung ? flags : 0;

    for (guint warm = LADDER_DISCOVERED + 1; warm <= rung; warm++)
        self->tests[ladder->rungs[warm].test] |= flags;
    for (guint i = 0; i < outcome->started->len; i++)
        self->tests[selection_at(outcome->started, i)] |= flags;
    // With no test to blame, the fault may lie in the fixture of one that never started.
    for (guint test = 0; (flags & TRACE_FAILED) && outcome->test == NO_TEST && test < ladder->baseline->test_count;
         test++)
        self->tests[test] |= flags;
}
