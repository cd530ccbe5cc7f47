// Makes any text fit on one line.
#pragma once

#include <glib.h>

// Valid UTF-8, in which each run of white space and control characters is one space. What is cut off leaves "…".
// The caller frees it.
char *text_flatten(const char *text, glong most_characters);
