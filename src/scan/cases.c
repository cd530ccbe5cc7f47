#include "scan/cases.h"

static Cases combined(guint64 count, Cases first, Cases second) {
    return (Cases){MIN(count, G_MAXINT32), first.is_lower_bound || second.is_lower_bound || count > G_MAXINT32};
}

Cases cases_sum(Cases first, Cases second) {
    return combined(first.count + second.count, first, second);
}

Cases cases_product(Cases first, Cases second) {
    return combined(first.count * second.count, first, second);
}

Cases cases_greater(Cases first, Cases second) {
    return combined(MAX(first.count, second.count), first, second);
}
