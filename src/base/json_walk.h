// Steps through the outer levels of a JSON text, so that only one part at a time needs to be a tree.
// After a fault it finds nothing more, and remembers the fault.
#pragma once

#include "base/json_value.h"

typedef struct {
    const char *at, *end;
    gboolean broken;
    gboolean is_first; // nothing has been read of the innermost open value
} JsonWalk;

// Skips a byte order mark.
JsonWalk json_walk_start(const char *text, gsize length);

// `bracket` is '{' or '['.
void json_walk_enter(JsonWalk *self, char bracket);

// The next key of the open object, or NULL when that has been left. The caller frees it, and then reads the value.
char *json_walk_key(JsonWalk *self);

// Whether the open array has another item. If not, it has been left.
gboolean json_walk_item(JsonWalk *self);

// The next value, whole. The caller frees it.
json_object *json_walk_value(JsonWalk *self);

// Whether only white space is left.
gboolean json_walk_is_over(JsonWalk *self);
