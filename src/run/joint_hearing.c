#include "run/joint_hearing.h"

#include "run/coverage.h"

// The slow tests get this much time over all groups, or this share of what the survivors' own tests took.
enum { LEAST_BUDGET_US = 5 * 1000 * 1000, BUDGET_SHARE = 4 };

// Two survivors of one member often hide each other, or fail together. So they meet only if it has more than this.
enum { HANDS = 8 };

static gboolean shares_switch(const GPtrArray *group, const Mutant *mutant) {
    for (guint i = 0; i < group->len; i++) {
        const Mutant *other = group->pdata[i];
        for (guint j = 0; other->unit == mutant->unit && j < other->sites->len * mutant->sites->len; j++)
            if (g_array_index(other->sites, guint, j / mutant->sites->len) ==
                g_array_index(mutant->sites, guint, j % mutant->sites->len))
                return TRUE;
    }
    return FALSE;
}

GPtrArray *joint_hearing_groups(const GPtrArray *survivors) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0, turn = 0; i < survivors->len; i++) {
        Mutant *mutant = survivors->pdata[i];
        turn = i > 0 && ((const Mutant *)survivors->pdata[i - 1])->unit == mutant->unit ? turn + 1 : 0;
        guint hand = turn % HANDS;
        while (hand < open->len && open->pdata[hand] && shares_switch(open->pdata[hand], mutant))
            hand += HANDS;
        g_ptr_array_set_size(open, (gint)MAX(open->len, hand + 1));
        if (!open->pdata[hand])
            g_ptr_array_add(groups, open->pdata[hand] = g_ptr_array_new());
        GPtrArray *group = open->pdata[hand];
        g_ptr_array_add(group, mutant);
        open->pdata[hand] = group->len < LARGEST_GROUP ? group : NULL;
    }
    return groups;
}

static gint compare_costs(gconstpointer a, gconstpointer b, gpointer baseline) {
    const Test *tests = ((const Baseline *)baseline)->tests;
    gint64 first = tests[*(const guint32 *)a].cost_us;
    gint64 second = tests[*(const guint32 *)b].cost_us;
    return (first > second) - (first < second);
}

Selection *joint_hearing_tests(const Baseline *baseline, const GPtrArray *survivors, guint group_count) {
    gint64 spent_us = 0;
    for (guint i = 0; i < survivors->len; i++) {
        g_auto(Coverage) coverage = coverage_of(baseline, survivors->pdata[i]);
        spent_us += baseline_cost_us(baseline, coverage.tests);
    }
    Selection *tests = selection_new();
    g_autoptr(GArray) slow = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i < baseline->test_count; i++)
        if (baseline->tests[i].runs)
            g_array_append_val(baseline->tests[i].cost_us < SLOW_TEST_US ? tests : slow, i);
    g_array_sort_with_data(slow, compare_costs, (gpointer)baseline);
    gint64 budget_us = MAX(LEAST_BUDGET_US, spent_us / BUDGET_SHARE) / MAX(group_count, 1);
    for (guint i = 0; i < slow->len; i++) {
        budget_us -= baseline->tests[g_array_index(slow, guint32, i)].cost_us;
        if (budget_us >= 0)
            selection_add(tests, g_array_index(slow, guint32, i));
    }
    return tests;
}

// No state can be left behind before a mutant is first reached.
static Selection *from_first_reach(const Court *court, const GPtrArray *mutants, const Selection *tests) {
    const Baseline *baseline = court->baseline;
    guint first = G_MAXUINT;
    for (guint i = 0; i < mutants->len; i++) {
        g_auto(Coverage) coverage = coverage_of(baseline, mutants->pdata[i]);
        gboolean is_placed = coverage.first_test != NO_TEST && !coverage.carries_state;
        first = MIN(first, is_placed ? baseline->tests[coverage.first_test].position : 0);
    }
    first = first <= controls_last_dependent(court->controls) ? 0 : first;
    Selection *later = selection_new();
    for (guint i = 0; i < tests->len; i++)
        if (baseline->tests[selection_at(tests, i)].position >= first)
            selection_add(later, selection_at(tests, i));
    return later;
}

// One mutant of a group can keep the tests from reaching another. Tells whether some, but not all, are left.
static gboolean keep_unreached(const Ladder *ladder, GPtrArray *mutants) {
    guint before = mutants->len;
    for (guint i = before; i-- > 0;)
        if (switchboard_has_hits(ladder->station->switchboard, ((Mutant *)mutants->pdata[i])->sites))
            g_ptr_array_remove_index(mutants, i);
    return mutants->len > 0 && mutants->len < before;
}

gboolean joint_hearing_hold(const Court *court, GPtrArray *mutants, const Selection *tests, gboolean *passed,
                            GError **error) {
    g_autoptr(Selection) chosen = from_first_reach(court, mutants, tests);
    g_array_unref(controls_take_touchy(court->controls, chosen));
    // A test that fails here without any mutant says nothing of these.
    for (gint culprit = NO_TEST;;) {
        const Request request = {(const Mutant *const *)mutants->pdata, mutants->len, chosen, LADDER_TOP, NULL};
        g_auto(Attempt) attempt = {0};
        gboolean counts = TRUE;
        if (!attempt_run(&attempt, court->ladder, &request, error))
            return FALSE;
        *passed = attempt.outcome.ending == REPLY_DONE;
        if (*passed && keep_unreached(court->ladder, mutants))
            continue;
        gboolean needs_control = !*passed && !(controls_recall(court->controls, &attempt, chosen, &counts) && counts);
        if (needs_control && !controls_run(court->ladder, &attempt, chosen, &counts, &culprit, error))
            return FALSE;
        if (needs_control && counts)
            controls_record(court->controls, &attempt, chosen, TRUE);
        if (counts || culprit == NO_TEST || !selection_remove(chosen, (guint32)culprit))
            return TRUE;
    }
}
