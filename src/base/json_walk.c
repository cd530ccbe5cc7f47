#include "base/json_walk.h"

#include <string.h>

JsonWalk json_walk_start(const char *text, gsize length) {
    gboolean has_mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    return (JsonWalk){.at = has_mark ? text + 3 : text, .end = text + length};
}

gboolean json_walk_is_over(JsonWalk *self) {
    while (self->at < self->end && g_ascii_isspace(*self->at))
        self->at++;
    return self->at == self->end;
}

static gboolean take(JsonWalk *self, char wanted) {
    if (self->broken || json_walk_is_over(self) || *self->at != wanted)
        return FALSE;
    self->at++;
    return TRUE;
}

void json_walk_enter(JsonWalk *self, char bracket) {
    self->broken |= !take(self, bracket);
    self->is_first = TRUE;
}

static gboolean has_more(JsonWalk *self, char closer) {
    gboolean needs_comma = !self->is_first;
    self->is_first = FALSE;
    if (take(self, closer))
        return FALSE;
    self->broken |= needs_comma && !take(self, ',');
    return !self->broken;
}

gboolean json_walk_item(JsonWalk *self) {
    return has_more(self, ']');
}

char *json_walk_key(JsonWalk *self) {
    if (!has_more(self, '}'))
        return NULL;
    g_autoptr(json_object) key = json_walk_value(self);
    self->broken |= !json_object_is_type(key, json_type_string) || !take(self, ':');
    return self->broken ? NULL : g_utf8_make_valid(json_object_get_string(key), -1);
}

json_object *json_walk_value(JsonWalk *self) {
    if (self->broken)
        return NULL;
    json_tokener *tokener = json_tokener_new();
    json_object *value = json_tokener_parse_ex(tokener, self->at, (int)MIN(self->end - self->at, G_MAXINT - 1));
    self->broken = json_tokener_get_error(tokener) != json_tokener_success;
    self->at += json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    return value;
}
