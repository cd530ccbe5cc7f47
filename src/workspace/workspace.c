// Makes a workspace, and walks it to capture or restore a state.
//
// A walk reads only the folders that the watch reports, or that differ between two states. It goes from the root down,
// so every folder on a path is known to be a real one, and no link is followed. A new workspace is a planned state that
// is restored into an empty folder.
#include "workspace/workspace.h"

#include "base/error.h"
#include "platform/watch.h"
#include "workspace/workspace_folder.h"
#include "workspace/workspace_plan.h"

// One letter each, since the path of a Unix socket that a test makes has room for only 108 bytes.
#define MIRROR "m"
#define STASH "s"
#define TEMP "t"

struct Workspace {
    char *root, *mirror, *output, *temp;
    char *given_output; // the real output folder as the caller spells it, perhaps through links
    Stash *stash;
    Watch *watch;
    GPtrArray *states;
    const WorkspaceState *current; // what the folders held when the watch last settled
};

typedef struct {
    char *path;
    guint mode;
    gboolean parent_was_read; // if so, this may be another folder than the one that was watched
} Visit;

// Exactly one of `captured` and `wanted` is set.
typedef struct {
    Workspace *workspace;
    WorkspaceState *captured;
    const WorkspaceState *wanted;
    gboolean found_change;
    GArray *pending;  // of Visit
    GArray *unlocked; // of Visit: the folders that the owner could not read or write
} Walk;

static void visit_clear(void *visit) {
    g_free(((Visit *)visit)->path);
}

static GArray *visits_new(void) {
    GArray *visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_set_clear_func(visits, visit_clear);
    return visits;
}

static gboolean unlock(Walk *self, const char *folder, guint mode, GError **error) {
    if ((mode & FILE_OWNER_DOES_ALL) == FILE_OWNER_DOES_ALL)
        return TRUE;
    Visit visit = {.path = g_strdup(folder), .mode = mode};
    g_array_append_val(self->unlocked, visit);
    return files_set_mode(folder, mode | FILE_OWNER_DOES_ALL, error);
}

// Children come first, while their parents still let us through.
static gboolean relock_all(const Walk *self, GError **error) {
    for (guint i = self->unlocked->len; i-- > 0;) {
        const Visit *visit = &g_array_index(self->unlocked, Visit, i);
        if (!files_set_mode(visit->path, visit->mode, error))
            return FALSE;
    }
    return TRUE;
}

// Returns a new reference to the listing that the folder has afterwards.
static Listing *read_folder(const Walk *self, const char *folder, Listing *known, GError **error) {
    const Workspace *workspace = self->workspace;
    g_autoptr(GPtrArray) names = files_list(folder, error);
    if (!names)
        return NULL;
    guint index = 0;
    if (g_str_equal(folder, workspace->root) && g_ptr_array_find_with_equal_func(names, STASH, g_str_equal, &index))
        g_ptr_array_remove_index_fast(names, index);
    if (self->captured)
        return folder_capture(workspace->stash, folder, names, known, error);
    Listing *wanted = workspace_state_listing(self->wanted, folder);
    return folder_restore(workspace->stash, folder, names, wanted, error) ? g_hash_table_ref(wanted) : NULL;
}

static void queue_subfolders(Walk *self, const char *folder, Listing *listing, gboolean was_read) {
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, listing);
    for (void *name, *value; g_hash_table_iter_next(&entries, &name, &value);) {
        const Entry *entry = value;
        if (entry->kind == FILE_FOLDER) {
            Visit visit = {g_build_filename(folder, name, NULL), entry->mode, was_read};
            g_array_append_val(self->pending, visit);
        }
    }
}

static gboolean visit_next(Walk *self, GError **error) {
    Visit *last = &g_array_index(self->pending, Visit, self->pending->len - 1);
    const Visit visit = *last;
    g_autofree char *folder = g_steal_pointer(&last->path);
    g_array_set_size(self->pending, self->pending->len - 1);
    if (!unlock(self, folder, visit.mode, error))
        return FALSE;

    Watch *watch = self->workspace->watch;
    Listing *known = workspace_state_listing(self->workspace->current, folder);
    gboolean is_unwatched = visit.parent_was_read && !watch_add(watch, folder);
    gboolean must_read = is_unwatched || !known || watch_has_changed(watch, folder) ||
                         (self->wanted && workspace_state_listing(self->wanted, folder) != known);
    g_autoptr(GHashTable) listing = must_read ? read_folder(self, folder, known, error) : g_hash_table_ref(known);
    if (!listing)
        return FALSE;
    if (self->captured)
        workspace_state_put(self->captured, folder, listing);
    self->found_change = self->found_change || listing != known;
    queue_subfolders(self, folder, listing, must_read);
    return TRUE;
}

static gboolean walk_all(Walk *self, GError **error) {
    Workspace *workspace = self->workspace;
    const FileInfo root = files_inspect(workspace->root);
    if (root.kind != FILE_FOLDER)
        return fail(error, EXIT_FAULT, "The folder %s was deleted during the run.", workspace->root);

    g_autoptr(GArray) pending = self->pending = visits_new();
    g_autoptr(GArray) unlocked = self->unlocked = visits_new();
    Visit first = {g_strdup(workspace->root), root.mode, TRUE};
    g_array_append_val(pending, first);
    gboolean fine = TRUE;
    while (fine && pending->len > 0)
        fine = visit_next(self, error);
    fine = relock_all(self, fine ? error : NULL) && fine;
    if (fine)
        watch_settle(workspace->watch);
    else
        watch_distrust(workspace->watch);
    return fine;
}

const WorkspaceState *workspace_capture(Workspace *self, GError **error) {
    if (!watch_poll(self->watch))
        return self->current;
    g_autoptr(WorkspaceState) state = workspace_state_new();
    Walk walk = {.workspace = self, .captured = state};
    if (!walk_all(&walk, error))
        return NULL;
    if (walk.found_change) {
        self->current = state;
        g_ptr_array_add(self->states, g_steal_pointer(&state));
    }
    return self->current;
}

gboolean workspace_restore(Workspace *self, const WorkspaceState *state, GError **error) {
    if (!watch_poll(self->watch) && state == self->current)
        return TRUE;
    Walk walk = {.workspace = self, .wanted = state};
    if (!walk_all(&walk, error))
        return FALSE;
    self->current = state;
    return TRUE;
}

static void plan_root(const Workspace *self, WorkspaceState *state) {
    const FileInfo folder = {.kind = FILE_FOLDER, .mode = FILE_OWNER_DOES_ALL};
    g_autoptr(GHashTable) root = listing_new();
    g_autoptr(GHashTable) temp = listing_new();
    g_hash_table_insert(root, g_strdup(MIRROR), entry_new(&folder, NULL));
    g_hash_table_insert(root, g_strdup(TEMP), entry_new(&folder, NULL));
    workspace_state_put(state, self->root, root);
    workspace_state_put(state, self->temp, temp);
}

Workspace *workspace_new(const char *root, const char *real_output, GHashTable *overlay, GError **error) {
    if (!files_make_folder(root, error))
        return NULL;
    g_autofree char *resolved_output = files_resolve(real_output);
    g_autoptr(Workspace) self = g_new0(Workspace, 1);
    self->root = files_resolve(root);
    self->mirror = g_build_filename(self->root, MIRROR, NULL);
    self->output = g_build_filename(self->mirror, resolved_output, NULL);
    self->temp = g_build_filename(self->root, TEMP, NULL);
    self->given_output = g_canonicalize_filename(real_output, NULL);
    g_autofree char *stash = g_build_filename(self->root, STASH, NULL);
    self->stash = stash_new(stash);
    self->watch = watch_new();
    self->states = g_ptr_array_new_with_free_func((GDestroyNotify)workspace_state_free);

    // A new watch trusts no folder, so the restore reads them all.
    WorkspaceState *planned = workspace_state_new();
    g_ptr_array_add(self->states, planned);
    self->current = planned;
    plan_root(self, planned);
    if (!files_make_folder(stash, error) ||
        !workspace_plan(planned, self->stash, self->mirror, resolved_output, overlay, error) ||
        !workspace_restore(self, planned, error))
        return NULL;
    // Spares the first restore from reading every file to see whether it has changed.
    stash_vouch_for(self->stash, planned);
    return g_steal_pointer(&self);
}

void workspace_free(Workspace *self) {
    if (!self)
        return;
    watch_free(self->watch);
    files_remove(self->root, NULL); // what stays goes with the scratch folder
    stash_free(self->stash);
    g_ptr_array_unref(self->states);
    g_free(self->root);
    g_free(self->mirror);
    g_free(self->output);
    g_free(self->temp);
    g_free(self->given_output);
    g_free(self);
}

const char *workspace_output(const Workspace *self) {
    return self->output;
}

const char *workspace_temp(const Workspace *self) {
    return self->temp;
}

char *workspace_mirror_of(const Workspace *self, const char *real_path) {
    g_autofree char *path = g_canonicalize_filename(real_path, NULL);
    size_t length = strlen(self->given_output);
    if (g_str_has_prefix(path, self->given_output) && (!path[length] || path[length] == '/'))
        return g_strconcat(self->output, path + length, NULL);
    return g_build_filename(self->mirror, path, NULL);
}
