// A JSON or YAML file as one kind of tree, which knows the line of each key.
#pragma once

#include "base/json_value.h"

enum { DOCUMENT_MOST_BYTES = 1024 * 1024, DOCUMENT_MOST_DEPTH = 32 };

typedef struct {
    json_object *root; // NULL if the file is empty. YAML's scalars are all strings, except for null
    GHashTable *lines;
} Document;

// YAML if the name ends in .yaml or .yml. Errors begin with the path and the line.
Document *document_load(const char *path, GError **error);
void document_free(Document *self);

// Counts from 1.
guint document_line(const Document *self, const json_object *parent, const char *key);

// For the two readers. They fail with a message that begins with the line.
void document_set_line(Document *self, const json_object *parent, const char *key, guint line);
gboolean document_read_json(Document *self, const char *text, GError **error);
gboolean document_read_yaml(Document *self, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)
