// Entries, listings and states of a workspace.
#include "workspace/workspace_state.h"

Entry *entry_new(const FileInfo *info, const char *source) {
    Entry *self = g_rc_box_new0(Entry);
    self->kind = info->kind;
    self->mode = info->mode;
    self->source = g_strdup(source);
    if (info->kind == FILE_REGULAR) {
        self->size = info->size;
        self->modified_ns = info->modified_ns;
    }
    return self;
}

Entry *entry_ref(const Entry *self) {
    return g_rc_box_acquire((Entry *)self);
}

static void entry_clear(void *self) {
    g_free(((Entry *)self)->source);
}

void entry_unref(Entry *self) {
    g_rc_box_release_full(self, entry_clear);
}

gboolean entry_describes(const Entry *self, const FileInfo *info) {
    if (self->kind != info->kind || (self->kind != FILE_LINK && self->mode != info->mode))
        return FALSE;
    return self->kind != FILE_REGULAR || (self->size == info->size && self->modified_ns == info->modified_ns);
}

Listing *listing_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)entry_unref);
}

WorkspaceState *workspace_state_new(void) {
    WorkspaceState *self = g_new(WorkspaceState, 1);
    self->listings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return self;
}

void workspace_state_free(WorkspaceState *self) {
    g_hash_table_unref(self->listings);
    g_free(self);
}

Listing *workspace_state_listing(const WorkspaceState *self, const char *folder) {
    return g_hash_table_lookup(self->listings, folder);
}

void workspace_state_put(WorkspaceState *self, const char *folder, Listing *listing) {
    g_hash_table_insert(self->listings, g_strdup(folder), g_hash_table_ref(listing));
}
