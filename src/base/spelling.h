// Finds the name that a misspelt word was meant to be.
#pragma once

#include <glib.h>

typedef struct {
    const char *word;
    const char *nearest; // NULL while no name is near enough
    guint distance;
} Spelling;

// Borrows the name. Letter case counts for nothing.
void spelling_consider(Spelling *self, const char *name);
