// Reads the real folders and describes their mirror. It only ever reads them, and writes nothing but the stash.
#include "workspace/workspace_plan.h"

#include "base/error.h"
#include "base/paths.h"

static const FileInfo NEW_FOLDER = {.kind = FILE_FOLDER, .mode = 0755};
static const FileInfo NEW_LINK = {.kind = FILE_LINK};

typedef struct {
    WorkspaceState *state;
    Stash *stash;
    const char *mirror, *real_output;
    GHashTable *overlay; // path in the real output folder -> file to put there
} Plan;

static gboolean only_descends(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    return !g_path_is_absolute(path) && !g_strv_contains((const char *const *)names, "..");
}

static Listing *listing_for(const Plan *self, const char *real_folder) {
    g_autofree char *folder = g_build_filename(self->mirror, g_str_equal(real_folder, "/") ? "" : real_folder, NULL);
    Listing *listing = workspace_state_listing(self->state, folder);
    if (!listing) {
        listing = listing_new();
        workspace_state_put(self->state, folder, listing);
        g_hash_table_unref(listing);
    }
    return listing;
}

// Takes `entry`.
static void put(const Plan *self, const char *real_path, Entry *entry) {
    g_autofree char *folder = g_path_get_dirname(real_path);
    g_hash_table_insert(listing_for(self, folder), g_path_get_basename(real_path), entry);
}

static Entry *link_into_mirror(const Plan *self, const char *real_path) {
    g_autofree char *target = g_build_filename(self->mirror, real_path, NULL);
    return entry_new(&NEW_LINK, target);
}

// An entry beside an ancestor. If it is another way to the output folder, it leads to the copy.
static Entry *plan_neighbour(const Plan *self, const char *path) {
    if (files_inspect(path).kind == FILE_LINK) {
        g_autofree char *end = files_resolve(path);
        if (path_is_within(end, self->real_output) || path_is_within(self->real_output, end))
            return link_into_mirror(self, end);
    }
    return entry_new(&NEW_LINK, path);
}

static void plan_ancestors(const Plan *self) {
    g_autofree char *child = g_strdup(self->real_output);
    while (!g_str_equal(child, "/")) {
        char *folder = g_path_get_dirname(child);
        // A folder such as /home may let us through without letting us list it. Then tests cannot list it either.
        g_autoptr(GPtrArray) names = files_list(folder, NULL);
        for (guint i = 0; names && i < names->len; i++) {
            g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
            put(self, path, plan_neighbour(self, path));
        }
        FileInfo info = g_str_equal(child, self->real_output) ? files_inspect(child) : NEW_FOLDER;
        put(self, child, entry_new(&info, NULL));
        g_free(child);
        child = folder;
    }
}

static gboolean has_overlay_within(const Plan *self, const char *folder) {
    GHashTableIter places;
    g_hash_table_iter_init(&places, self->overlay);
    for (void *place; g_hash_table_iter_next(&places, &place, NULL);)
        if (path_is_within(place, folder))
            return TRUE;
    return FALSE;
}

static Entry *plan_link(const Plan *self, const char *path, GError **error) {
    g_autofree char *target = g_file_read_link(path, error);
    if (!target)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *whole = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    g_autofree char *end = files_resolve(whole);
    FileInfo info = files_inspect(end);
    // MSBuild can link to another project's output instead of copying it, and a write must not get there either.
    if (info.kind == FILE_REGULAR && !path_is_within(end, self->real_output))
        return stash_keep_or_borrow(self->stash, end, &info, error);
    if (info.kind == FILE_FOLDER && has_overlay_within(self, path))
        return entry_new(&info, NULL);
    return only_descends(target) ? entry_new(&NEW_LINK, target) : link_into_mirror(self, end);
}

static Entry *plan_copy_of(const Plan *self, const char *path, const FileInfo *info, GError **error) {
    if (info->kind == FILE_LINK)
        return plan_link(self, path, error);
    return info->kind == FILE_REGULAR ? stash_keep_or_borrow(self->stash, path, info, error) : entry_new(info, NULL);
}

static gboolean plan_copy(const Plan *self, GError **error) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(pending, g_strdup(self->real_output));
    while (pending->len > 0) {
        g_autofree char *folder = g_ptr_array_steal_index(pending, pending->len - 1);
        g_autoptr(GPtrArray) names = files_list(folder, error);
        if (!names)
            return FALSE;
        Listing *listing = listing_for(self, folder);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
            FileInfo info = files_inspect(path);
            if (info.kind == FILE_ABSENT || info.kind == FILE_DEVICE || g_hash_table_contains(self->overlay, path))
                continue;
            Entry *entry = plan_copy_of(self, path, &info, error);
            if (!entry)
                return FALSE;
            g_hash_table_insert(listing, g_strdup(names->pdata[i]), entry);
            if (entry->kind == FILE_FOLDER)
                g_ptr_array_add(pending, g_steal_pointer(&path));
        }
    }
    return TRUE;
}

// The file is stashed whatever its size, so that the caller need not keep it.
static gboolean plan_overlay_file(const Plan *self, const char *place, const char *file, GError **error) {
    g_autofree char *source = files_resolve(file);
    FileInfo info = files_inspect(source);
    Entry *entry = stash_keep(self->stash, source, &info, error);
    if (!entry)
        return FALSE;
    put(self, place, entry);

    g_autofree char *folder = g_strdup(place);
    for (char *slash; (slash = strrchr(folder, '/')) && slash > folder + strlen(self->real_output);) {
        *slash = '\0';
        g_autofree char *parent = g_path_get_dirname(folder);
        const Entry *existing = g_hash_table_lookup(listing_for(self, parent), folder + strlen(parent) + 1);
        if (!existing || existing->kind != FILE_FOLDER)
            put(self, folder, entry_new(&NEW_FOLDER, NULL));
    }
    return TRUE;
}

static gboolean place_overlay(const Plan *self, GHashTable *overlay, GError **error) {
    GHashTableIter files;
    g_hash_table_iter_init(&files, overlay);
    for (void *relative, *file; g_hash_table_iter_next(&files, &relative, &file);) {
        g_autofree char *place = g_canonicalize_filename(relative, self->real_output);
        if (!path_is_within(place, self->real_output) || g_str_equal(place, self->real_output))
            return fail(error, EXIT_FAULT, "Cannot put a file at '%s', which is not inside %s.", (char *)relative,
                        self->real_output);
        g_hash_table_insert(self->overlay, g_steal_pointer(&place), file);
    }
    return TRUE;
}

gboolean workspace_plan(WorkspaceState *state, Stash *stash, const char *mirror, const char *real_output,
                        GHashTable *overlay, GError **error) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Plan plan = {state, stash, mirror, real_output, places};
    if ((overlay && !place_overlay(&plan, overlay, error)) || !plan_copy(&plan, error))
        return FALSE;
    plan_ancestors(&plan);

    GHashTableIter files;
    g_hash_table_iter_init(&files, places);
    for (void *place, *file; g_hash_table_iter_next(&files, &place, &file);)
        if (!plan_overlay_file(&plan, place, file, error))
            return FALSE;
    return TRUE;
}
