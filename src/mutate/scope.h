// Which code is to be mutated: never what a tool wrote, and only what --mutate and --since select.
#pragma once

#include "base/line_set.h"
#include "compiler/adapter.h"

typedef struct Scope Scope;

// A pattern is a glob, with `!` before it to exclude and any number of `{FROM..TO}` character ranges after it.
// Relative ones are tried from the project's folder, the current folder and `root`.
Scope *scope_new(const GPtrArray *patterns, GError **error);
void scope_free(Scope *self);

// From now on, code must also touch one of the lines that are added.
void scope_limit_to_lines(Scope *self);
void scope_add_lines(Scope *self, const char *path, LineRange lines);

gboolean source_is_generated(const Source *source, const Project *project);

typedef struct FileScope FileScope;

// NULL if nothing in the file is to be mutated.
FileScope *scope_of_file(const Scope *self, const Source *source, const Project *project, const char *root);
void file_scope_free(FileScope *self);
gboolean file_scope_has(const FileScope *self, const Node *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileScope, file_scope_free)
