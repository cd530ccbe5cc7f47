// Words the progress line:
//
//     [=======>            ] 312/771 mutants, 41 survived, 12 s left
#include "report/progress.h"

enum { SHORTEST_BAR = 10, LONGEST_BAR = 30, BAR_FRAME_COLUMNS = 3, SOONEST_ESTIMATE = G_USEC_PER_SEC / 2 };

static void append_work_left(GString *line, const Progress *self) {
    if (self->checks_left > 0) {
        g_string_append_printf(line, ", groups to check: %u", self->checks_left);
        return;
    }
    if (self->done <= self->done_at_start || self->done >= self->total || self->elapsed_microseconds < SOONEST_ESTIMATE)
        return;
    gint64 microseconds = self->elapsed_microseconds * (self->total - self->done) / (self->done - self->done_at_start);
    guint seconds = (guint)((microseconds + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC);
    if (seconds < 60)
        g_string_append_printf(line, ", %u s left", seconds);
    else if (seconds < 3600)
        g_string_append_printf(line, ", %u min %u s left", seconds / 60, seconds % 60);
    else
        g_string_append_printf(line, ", %u h %u min left", seconds / 3600, seconds / 60 % 60);
}

static void prepend_bar(GString *line, const Progress *self, gsize length) {
    gsize filled = self->done < self->total ? length * self->done / self->total : length;
    g_autofree char *cells = g_strnfill(length, ' ');
    for (gsize i = 0; i <= filled && i < length; i++)
        cells[i] = i < filled ? '=' : '>';
    g_autofree char *bar = g_strdup_printf("[%s] ", cells);
    g_string_prepend(line, bar);
}

char *progress_format(const Progress *self, guint columns) {
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%u/%u mutants, %u survived", self->done, self->total, self->survived);
    append_work_left(line, self);
    if (columns == 0)
        return g_string_free(line, FALSE);

    // Some terminals wrap as soon as the last column is written.
    gsize room = columns - 1;
    if (line->len + BAR_FRAME_COLUMNS + SHORTEST_BAR <= room) {
        prepend_bar(line, self, MIN(room - line->len - BAR_FRAME_COLUMNS, (gsize)LONGEST_BAR));
    } else if (line->len > room) {
        g_string_printf(line, "%u/%u", self->done, self->total);
        append_work_left(line, self);
    }
    return g_string_free(g_string_truncate(line, room), FALSE);
}
