#include "run/coverage.h"

Coverage coverage_of(const Baseline *baseline, const Mutant *mutant) {
    Coverage self = {selection_new(), NO_TEST, FALSE};
    for (guint i = 0; i < mutant->sites->len; i++) {
        const Reach *reach = &baseline->sites[g_array_index(mutant->sites, guint, i)];
        if (reach->tests)
            selection_add_all(self.tests, reach->tests);
        self.first_test = self.first_test == NO_TEST ? reach->first_test : self.first_test;
        self.carries_state |= reach->carries_state;
    }
    return self;
}

void coverage_clear(Coverage *self) {
    g_clear_pointer(&self->tests, g_array_unref);
}

gboolean coverage_exists(const Baseline *baseline, const Mutant *mutant) {
    for (guint i = 0; i < mutant->sites->len; i++) {
        const Reach *reach = &baseline->sites[g_array_index(mutant->sites, guint, i)];
        if (reach->tests || reach->carries_state)
            return TRUE;
    }
    return FALSE;
}
