#include "run/selection.h"

Selection *selection_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(guint32));
}

// The index of the first test that is not below `test`.
static guint place_of(const Selection *self, guint32 test) {
    guint low = 0;
    for (guint high = self->len; low < high;) {
        guint middle = (low + high) / 2;
        if (selection_at(self, middle) < test)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gboolean selection_has(const Selection *self, guint32 test) {
    guint place = place_of(self, test);
    return place < self->len && selection_at(self, place) == test;
}

void selection_add(Selection *self, guint32 test) {
    guint place = place_of(self, test);
    if (place == self->len || selection_at(self, place) != test)
        g_array_insert_val(self, place, test);
}

void selection_add_all(Selection *self, const Selection *other) {
    for (guint i = 0; i < other->len; i++)
        selection_add(self, selection_at(other, i));
}

gboolean selection_remove(Selection *self, guint32 test) {
    return selection_has(self, test) && g_array_remove_index(self, place_of(self, test));
}
