// What the system knows about the place where output is read.
#pragma once

#include <glib.h>
#include <stdio.h>

// The width now, since a window can be resized. 0 if the stream is no terminal, or one without escape sequences.
guint terminal_columns(FILE *stream);
