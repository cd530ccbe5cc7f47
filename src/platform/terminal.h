// What the system knows about the place where output is read.
#pragma once

#include <glib.h>
#include <stdio.h>

// The width now, since a window can be resized. 0 if the stream is no terminal, or one without escape sequences.
guint terminal_columns(FILE *stream);

// The current folder without symbolic links, so that ".." leads where it seems to. NULL if it is gone.
char *terminal_current_folder(void);
