// Damages a text at random, for the tests of readers.
#pragma once

#include <glib.h>

// A copy with a few bytes or stretches changed, moved or cut. The caller frees it.
char *mangle(GRand *random, const char *text);
