// Builds and reads json-c values without the checks at every step.
#pragma once

#include <glib.h>
#include <json.h>

// Bytes that are not UTF-8 become U+FFFD.
json_object *json_text_new(const char *text);

// Each sets a member of an object. A NULL text leaves it out.
void json_set_text(json_object *self, const char *key, const char *text);
void json_set_texts(json_object *self, const char *key, const GPtrArray *texts);
void json_set_number(json_object *self, const char *key, gint64 number);

// Each adds an empty value and returns it; `self` owns it. A NULL key appends to an array.
json_object *json_add_object(json_object *self, const char *key);
json_object *json_add_array(json_object *self, const char *key);

// The member if it has that type, or else NULL. `self` may be NULL, or no object.
json_object *json_typed(json_object *self, const char *key, json_type type);

// The same for a string, and for a whole number.
const char *json_text(json_object *self, const char *key);
gint64 json_integer(json_object *self, const char *key, gint64 otherwise);

// 0 for anything but an array.
gsize json_length(json_object *self);

// On one line. `self` owns the text, until it is changed.
const char *json_compact(json_object *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
