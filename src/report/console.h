// The one owner of the terminal. Results go to standard output; notes, progress and errors to standard error.
// Any thread may call it.
#pragma once

#include "store/results.h"

typedef struct Console Console;

Console *console_new(void);
void console_free(Console *self);

void console_note(Console *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void console_error(Console *self, const char *message);

// One line of --timings.
void console_timing(Console *self, const char *phase, double seconds);

// Text that the user asked for, such as help, as it is.
void console_print(Console *self, const char *text);

// A bar with the time left on a terminal; elsewhere a plain line every few seconds. Cheap enough for every mutant.
// It ends when `done` reaches `total`. The first call starts the clock.
void console_progress(Console *self, guint done, guint total, guint survived);

// Each survivor as file:line:column with its change, then the score. Paths are relative to the current folder.
void console_summary(Console *self, const Results *results);

// Every mutant on one line, for `allele list`.
void console_list(Console *self, const Results *results);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Console, console_free)
