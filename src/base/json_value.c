#include "base/json_value.h"

json_object *json_text_new(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_object_new_string(valid);
}

void json_set_text(json_object *self, const char *key, const char *text) {
    if (text)
        json_object_object_add(self, key, json_text_new(text));
}

void json_set_texts(json_object *self, const char *key, const GPtrArray *texts) {
    json_object *list = json_add_array(self, key);
    for (guint i = 0; i < texts->len; i++)
        json_object_array_add(list, json_text_new(texts->pdata[i]));
}

void json_set_number(json_object *self, const char *key, gint64 number) {
    json_object_object_add(self, key, json_object_new_int64(number));
}

static json_object *add(json_object *self, const char *key, json_object *value) {
    if (key)
        json_object_object_add(self, key, value);
    else
        json_object_array_add(self, value);
    return value;
}

json_object *json_add_object(json_object *self, const char *key) {
    return add(self, key, json_object_new_object());
}

json_object *json_add_array(json_object *self, const char *key) {
    return add(self, key, json_object_new_array());
}

json_object *json_typed(json_object *self, const char *key, json_type type) {
    json_object *member = json_object_object_get(self, key);
    return json_object_is_type(member, type) ? member : NULL;
}

const char *json_text(json_object *self, const char *key) {
    return json_object_get_string(json_typed(self, key, json_type_string));
}

gint64 json_integer(json_object *self, const char *key, gint64 otherwise) {
    json_object *member = json_typed(self, key, json_type_int);
    return member ? json_object_get_int64(member) : otherwise;
}

gsize json_length(json_object *self) {
    return json_object_is_type(self, json_type_array) ? json_object_array_length(self) : 0;
}

const char *json_compact(json_object *self) {
    return json_object_to_json_string_ext(self, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}
