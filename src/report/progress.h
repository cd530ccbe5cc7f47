// How far a run has come, as one line of text.
#pragma once

#include <glib.h>

typedef struct {
    guint done, total, survived;
    guint done_at_start; // these took none of the time
    gint64 elapsed_microseconds;
    guint checks_left; // of groups of survivors, once every mutant has been tried
} Progress;

// ASCII, without a line break. With `columns` above 0 it is narrower than that, and has a bar if there is room.
char *progress_format(const Progress *self, guint columns);
