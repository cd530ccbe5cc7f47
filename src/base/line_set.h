// Some lines of one text. Lines count from 1 and end at '\n', as they do for git and in reports.
#pragma once

#include <glib.h>

// An empty range, whose `last` is `first` - 1, is the gap before `first`: lines were deleted there.
typedef struct {
    guint first, last;
} LineRange;

#define EVERY_LINE ((LineRange){1, G_MAXUINT})

typedef GArray LineSet;

LineSet *line_set_new(void);
void line_set_add(LineSet *self, LineRange range);

// Whether the range has one of the lines; or, with `counts_gaps`, lies on both sides of a gap. `self` may be NULL.
gboolean line_set_meets(const LineSet *self, LineRange range, gboolean counts_gaps);

// LineSets by the paths of their files.
GHashTable *line_sets_new(void);
void line_sets_add(GHashTable *self, const char *path, LineRange range);

// The offset at which each line of a text starts.
typedef GArray LineStarts;

LineStarts *line_starts_new(const char *text, gsize length);

// The lines of the bytes from `start` up to `end`.
LineRange line_starts_span(const LineStarts *self, guint start, guint end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineSet, g_array_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineStarts, g_array_unref)
