// How many cases a test has: exactly, or at least.
#pragma once

#include <glib.h>

typedef struct {
    guint64 count; // at most G_MAXINT32
    gboolean is_lower_bound;
} Cases;

#define EXACTLY(count) ((Cases){(count), FALSE})
#define AT_LEAST_ONE ((Cases){1, TRUE})

Cases cases_sum(Cases first, Cases second);
Cases cases_product(Cases first, Cases second);
Cases cases_greater(Cases first, Cases second);
