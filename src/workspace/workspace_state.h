// What a workspace's folders hold, as data. Once complete, entries and listings never change, so states share them.
#pragma once

#include "platform/files.h"
#include "workspace/workspace.h"

// Only regular files have a size and a time: those of folders change with every temporary file.
typedef struct {
    FileKind kind;
    guint mode;
    gint64 size, modified_ns;
    char *source;         // a link's target, or a file with this file's content
    gboolean is_borrowed; // `source` is the user's and not in the stash, so it may change
    gint64 source_modified_ns;
} Entry;

// Copies `source`.
Entry *entry_new(const FileInfo *info, const char *source);
Entry *entry_ref(const Entry *self);
void entry_unref(Entry *self);

// Compares all but the content.
gboolean entry_describes(const Entry *self, const FileInfo *info);

// Maps the names in one folder to their entries, and owns both.
typedef GHashTable Listing;

Listing *listing_new(void);

struct WorkspaceState {
    GHashTable *listings; // absolute path of a folder -> Listing
};

WorkspaceState *workspace_state_new(void);
void workspace_state_free(WorkspaceState *self);

// NULL if the state has no such folder.
Listing *workspace_state_listing(const WorkspaceState *self, const char *folder);

// Adds a reference to `listing`.
void workspace_state_put(WorkspaceState *self, const char *folder, Listing *listing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkspaceState, workspace_state_free)
