// Builds the tree from libyaml's events, so that deep nesting is refused before it costs anything.
#include "config/document.h"

#include <string.h>
#include <yaml.h>

#include "base/error.h"
#include "base/words.h"

// A chain of aliases nests as deep as it is long.
enum { MOST_ANCHORS = 1000 };

typedef struct {
    json_object *node;
    char *anchor;
    char *key; // in a mapping, the key that awaits its value
} Frame;

typedef struct {
    Document *document;
    Frame frames[DOCUMENT_MOST_DEPTH];
    guint depth, line, anchor_count;
    GHashTable *anchors;
} Builder;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

static void release(gpointer node) {
    json_object_put(node);
}

static gboolean refuse(const Builder *self, const char *problem, GError **error) {
    return fail(error, EXIT_USAGE, "%u: Cannot read this YAML: %s.", self->line, problem);
}

// Takes the node, which is complete.
static gboolean attach(Builder *self, json_object *given, const void *anchor, GError **error) {
    g_autoptr(json_object) node = given;
    if (anchor && ++self->anchor_count > MOST_ANCHORS)
        return refuse(self, "it has more than 1000 anchors", error);
    if (anchor)
        g_hash_table_insert(self->anchors, g_strdup(anchor), json_object_get(node));
    Frame *parent = self->depth ? &self->frames[self->depth - 1] : NULL;
    if (!parent && self->document->root && node)
        return refuse(self, "it holds a second document", error);
    if (!parent) {
        self->document->root = node ? g_steal_pointer(&node) : self->document->root;
    } else if (json_object_is_type(parent->node, json_type_array)) {
        json_object_array_add(parent->node, g_steal_pointer(&node));
    } else if (parent->key) {
        json_object_object_add(parent->node, parent->key, g_steal_pointer(&node));
        g_clear_pointer(&parent->key, g_free);
    } else if (json_object_is_type(node, json_type_string) && json_object_get_string_len(node) <= 1024) {
        parent->key = g_strdup(json_object_get_string(node));
        document_set_line(self->document, parent->node, parent->key, self->line);
    } else {
        return refuse(self, "a key must be a short text", error);
    }
    return TRUE;
}

static gboolean take_scalar(Builder *self, const yaml_event_t *event, GError **error) {
    const char *text = (const char *)event->data.scalar.value, *tag = (const char *)event->data.scalar.tag;
    if (tag && *tag == '!')
        return refuse(self, "a value that starts with '!' needs quotes around it", error);
    gboolean is_null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                       (!*text || words_have("~ null Null NULL", text, strlen(text)));
    return attach(self, is_null ? NULL : json_object_new_string(text), event->data.scalar.anchor, error);
}

static gboolean take_alias(Builder *self, const yaml_event_t *event, GError **error) {
    gpointer node = NULL;
    if (!g_hash_table_lookup_extended(self->anchors, event->data.alias.anchor, NULL, &node))
        return refuse(self, "a value that starts with '*' needs quotes around it, or an anchor before it", error);
    return attach(self, json_object_get(node), NULL, error);
}

static gboolean open_frame(Builder *self, json_object *(*make)(void), const void *anchor, GError **error) {
    if (self->depth == DOCUMENT_MOST_DEPTH)
        return refuse(self, "nesting too deep", error);
    self->frames[self->depth++] = (Frame){make(), g_strdup(anchor), NULL};
    return TRUE;
}

static gboolean close_frame(Builder *self, GError **error) {
    Frame frame = self->frames[--self->depth];
    g_autofree char *anchor = frame.anchor;
    return attach(self, frame.node, anchor, error);
}

static gboolean take_event(Builder *self, const yaml_event_t *event, GError **error) {
    self->line = (guint)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(self, event, error);
    case YAML_ALIAS_EVENT:
        return take_alias(self, event, error);
    case YAML_MAPPING_START_EVENT:
        return open_frame(self, json_object_new_object, event->data.mapping_start.anchor, error);
    case YAML_SEQUENCE_START_EVENT:
        return open_frame(self, json_object_new_array, event->data.sequence_start.anchor, error);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        return close_frame(self, error);
    default:
        return TRUE;
    }
}

static gboolean take_events(Builder *self, yaml_parser_t *parser, GError **error) {
    for (;;) {
        g_auto(yaml_event_t) event = {0};
        if (!yaml_parser_parse(parser, &event))
            return fail(error, EXIT_USAGE, "%u: This is not YAML: %s. Check the indentation, and put globs in quotes.",
                        (guint)parser->problem_mark.line + 1, parser->problem);
        if (event.type == YAML_STREAM_END_EVENT)
            return TRUE;
        if (!take_event(self, &event, error))
            return FALSE;
    }
}

gboolean document_read_yaml(Document *self, const char *text, GError **error) {
    g_auto(yaml_parser_t) parser = {0};
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const guchar *)text, strlen(text));
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release);
    Builder builder = {self, .anchors = anchors};
    gboolean is_read = take_events(&builder, &parser, error);
    for (Frame *frame = builder.frames; frame < builder.frames + builder.depth; frame++) {
        json_object_put(frame->node);
        g_free(frame->anchor);
        g_free(frame->key);
    }
    return is_read;
}
