#include "run/optimiser.h"

enum {
    // A test that differs by more than this has done one-time work in one of the passes.
    GREATEST_RATIO = 20,
    // Short attempts gain without the optimiser, which makes up for a quarter more in long ones.
    TOLERATED_PERCENT = 125,
    NOISE_US = 200 * 1000,
};

gboolean optimiser_pays(const SuitePass *with, const SuitePass *without) {
    gint64 with_us = 0;
    gint64 without_us = 0;
    for (guint i = 0; i < with->roster->len; i++) {
        gint64 first_us = with->tests[i].own_us;
        gint64 second_us = without->tests[i].own_us;
        if (MAX(first_us, second_us) > GREATEST_RATIO * MIN(first_us, second_us))
            continue;
        with_us += first_us;
        without_us += second_us;
    }
    g_debug("the tests take %" G_GINT64_FORMAT " us with the optimiser and %" G_GINT64_FORMAT " without", with_us,
            without_us);
    return without_us > NOISE_US + with_us * TOLERATED_PERCENT / 100;
}
