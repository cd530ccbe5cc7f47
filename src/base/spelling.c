#include "base/spelling.h"

#include <string.h>

enum { LONGEST_WORD = 63, SHORTEST_PART = 5 };

// The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
static guint edit_distance(const char *a, const char *b) {
    guint costs[LONGEST_WORD + 1][LONGEST_WORD + 1];
    guint rows = (guint)strlen(a), columns = (guint)strlen(b), cost = 0;
    for (guint i = 0; i <= rows; i++) {
        for (guint j = 0; j <= columns; j++) {
            cost = i + j;
            if (i > 0 && j > 0)
                cost = MIN(MIN(costs[i - 1][j], costs[i][j - 1]) + 1, costs[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost = MIN(cost, costs[i - 2][j - 2] + 1);
            costs[i][j] = cost;
        }
    }
    return cost;
}

static gboolean is_part(const char *part, const char *whole) {
    return strlen(part) >= SHORTEST_PART && strstr(whole, part);
}

void spelling_consider(Spelling *self, const char *name) {
    if (strlen(self->word) > LONGEST_WORD || strlen(name) > LONGEST_WORD)
        return;
    g_autofree char *typed = g_ascii_strdown(self->word, -1);
    g_autofree char *meant = g_ascii_strdown(name, -1);
    guint distance = edit_distance(typed, meant);
    gboolean is_near = distance <= (strlen(meant) + 1) / 3 || is_part(typed, meant) || is_part(meant, typed);
    if (is_near && (!self->nearest || distance < self->distance))
        *self = (Spelling){self->word, name, distance};
}
