// A site that a warm-up test reaches is barred from its snapshot. So the first is the test that reaches least, and
// warms the framework alone. The next are ordinary tests, which also run the initializers that most tests need.
#include "run/warm_ups.h"

enum { LONGEST_WARM_UP_US = 50 * 1000 };

static gint compare_reach(gconstpointer a, gconstpointer b, gpointer baseline) {
    const Test *tests = ((const Baseline *)baseline)->tests;
    return (gint)tests[*(const guint32 *)a].site_count - (gint)tests[*(const guint32 *)b].site_count;
}

GArray *warm_ups_choose(const Baseline *baseline, guint count) {
    g_autoptr(GArray) suitable = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i < baseline->test_count; i++) {
        const Test *test = &baseline->tests[i];
        if (test->runs && !test->is_dependent && test->cost_us <= LONGEST_WARM_UP_US)
            g_array_append_val(suitable, i);
    }
    g_array_sort_with_data(suitable, compare_reach, (gpointer)baseline);

    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint32));
    while (chosen->len < count && suitable->len > 0) {
        guint index = chosen->len == 0 ? 0 : suitable->len / 3;
        g_array_append_val(chosen, g_array_index(suitable, guint32, index));
        g_array_remove_index(suitable, index);
    }
    return chosen;
}
