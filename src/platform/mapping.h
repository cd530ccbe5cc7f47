// A new file of zeros, mapped so that other processes' writes to it are seen at once.
#pragma once

#include <glib.h>

void *mapping_new(const char *path, gsize size, GError **error);
void mapping_free(void *memory, gsize size);
