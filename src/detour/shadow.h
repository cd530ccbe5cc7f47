// Copy on write for chosen paths. The first change to one moves it to a shadow folder, where the process finds it from
// then on, while the real file stays as it is. A real folder's listing does not show these changes.
#pragma once

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} PathBuffer;

// Both return `path` itself if the real one is to be used. A relative path starts at the descriptor `folder`.
const char *shadow_to_look(int folder, const char *path, PathBuffer *buffer);
const char *shadow_to_change(int folder, const char *path, PathBuffer *buffer);
