// The one owner of the terminal. Results go to standard output; notes, progress and errors to standard error.
// Any thread may call it.
#pragma once

#include "report/verdict_text.h"

typedef struct Console Console;

typedef enum { PROGRESS_BAR, PROGRESS_DOTS } ProgressStyle;

typedef void AppendText(GString *out, const Screen *screen, const Report *report);

Console *console_new(void);
void console_free(Console *self);

void console_note(Console *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
// The same for a callback, whose data is the console.
void console_tell(gpointer console, const char *text);
void console_error(Console *self, const char *message);

// One line of --timings.
void console_timing(Console *self, const char *phase, double seconds);

// Text that the user asked for, such as help, as it is.
void console_print(Console *self, const char *text);

// A bar with the time left on a terminal; elsewhere a plain line every few seconds. Cheap enough for every mutant.
// It ends when `done` reaches `total`. The first call starts the clock.
void console_progress(Console *self, guint done, guint total, guint survived);

// Adds to that line how many groups of survivors have yet to face the tests that do not reach them.
void console_checks_left(Console *self, guint count);

// Ends it early.
void console_end_progress(Console *self);

// Call it once for each mutant, before console_progress. It shows a dot or a letter if that is the style.
void console_verdict(Console *self, Status status);

void console_set_progress(Console *self, ProgressStyle style);

// Prints what `append` makes of the report, fitted to standard output.
void console_report(Console *self, AppendText *append, const Report *report);

// Fails if some of standard output could not be written, as on a full disk.
gboolean console_check(GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)
