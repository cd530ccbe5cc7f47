// Names come only from output with -z, and lines from a diff of one file, so no quoted name is ever parsed.
#include "git/changes.h"

#include <string.h>

#include "base/error.h"
#include "base/glob.h"
#include "base/paths.h"
#include "git/git.h"
#include "platform/files.h"

#define SUBMODULE_MODE "160000"

// The fields of an entry of `git diff --raw`.
enum { RAW_OLD_MODE, RAW_NEW_MODE, RAW_OLD_ID, RAW_NEW_ID, RAW_STATUS, RAW_FIELDS };

typedef struct {
    const char *top; // of its repository or submodule
    const char *path;
    const char *old_blob; // NULL if the file is new
    LineSet *lines;       // NULL until asked for
} Change;

// A repository that is yet to be compared.
typedef struct {
    const char *top;
    const char *base; // NULL if all of it is new
} Checkout;

struct Changes {
    GStringChunk *strings;
    GHashTable *by_path; // Changes
    GPtrArray *paths;
    GArray *checkouts;
    LineSet *no_lines;
};

static void change_free(gpointer change) {
    g_clear_pointer(&((Change *)change)->lines, g_array_unref);
    g_free(change);
}

static const char *keep(Changes *self, const char *text) {
    return text ? g_string_chunk_insert(self->strings, text) : NULL;
}

static const char *keep_path(Changes *self, const Checkout *checkout, const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, checkout->top);
    return keep(self, path);
}

static void add_file(Changes *self, const Checkout *checkout, const char *name, const char *old_blob) {
    Change change = {checkout->top, keep_path(self, checkout, name), keep(self, old_blob), NULL};
    if (g_hash_table_insert(self->by_path, (gpointer)change.path, g_memdup2(&change, sizeof change)))
        g_ptr_array_add(self->paths, (gpointer)change.path);
}

// One that is not checked out has no files.
static void add_submodule(Changes *self, const Checkout *checkout, const char *name, const char *base) {
    Checkout inner = {keep_path(self, checkout, name), keep(self, base)};
    g_autofree char *git = g_build_filename(inner.top, ".git", NULL);
    if (files_inspect(git).kind != FILE_ABSENT)
        g_array_append_val(self->checkouts, inner);
}

// Fills `deleted` with the blobs of deleted files, by the last part of their names.
static gboolean add_tracked(Changes *self, const Checkout *checkout, GHashTable *deleted, GError **error) {
    g_autoptr(GPtrArray) fields = git_fields(checkout->top,
                                             GIT_WORDS("diff", "--raw", "-z", "--no-abbrev", "--find-renames",
                                                       "--ignore-submodules=none", checkout->base, "--"),
                                             error);
    for (guint i = 0; fields && i + 1 < fields->len; i += 2) {
        g_auto(GStrv) raw = g_strsplit(fields->pdata[i], " ", RAW_FIELDS);
        if (g_strv_length(raw) < RAW_FIELDS)
            return fail(error, EXIT_FAULT, "Cannot read '%s' from 'git diff --raw'. Please report this.", raw[0]);
        char status = *raw[RAW_STATUS];
        i += status == 'R' && i + 2 < fields->len;
        const char *name = fields->pdata[i + 1];
        const char *old_id = status == 'M' || status == 'R' ? raw[RAW_OLD_ID] : NULL;
        if (g_str_equal(raw[RAW_NEW_MODE], SUBMODULE_MODE))
            add_submodule(self, checkout, name, old_id);
        else if (status == 'D')
            g_hash_table_insert(deleted, g_path_get_basename(name), g_strdup(raw[RAW_OLD_ID]));
        else if (!g_str_equal(raw[RAW_STATUS], "R100"))
            add_file(self, checkout, name, old_id);
    }
    return fields != NULL;
}

// git sees no rename until both ends are staged. A file that has kept its name is taken to have moved.
static gboolean add_untracked(Changes *self, const Checkout *checkout, GHashTable *deleted, GError **error) {
    g_autoptr(GPtrArray) names = git_fields(
        checkout->top,
        GIT_WORDS("ls-files", "-z", "--others", "--exclude-standard", checkout->base ? "--" : "--cached"), error);
    for (guint i = 0; names && i < names->len; i++) {
        const char *path = keep_path(self, checkout, names->pdata[i]);
        g_autofree char *last_part = g_path_get_basename(path);
        if (files_inspect(path).kind == FILE_FOLDER)
            add_submodule(self, checkout, path, NULL);
        else
            add_file(self, checkout, path, g_hash_table_lookup(deleted, last_part));
    }
    return names != NULL;
}

static gboolean add_checkout(Changes *self, Checkout checkout, GError **error) {
    g_autoptr(GHashTable) deleted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *kind =
        checkout.base ? git_line(checkout.top, GIT_WORDS("cat-file", "-t", checkout.base), NULL) : NULL;
    if (checkout.base && !kind)
        return fail(error, EXIT_USAGE, "The submodule %s lacks its earlier commit. Run 'git fetch origin %s' there.",
                    checkout.top, checkout.base);
    return (!checkout.base || add_tracked(self, &checkout, deleted, error)) &&
           add_untracked(self, &checkout, deleted, error);
}

Changes *changes_new(const char *folder, const char *revision, GError **error) {
    g_autofree char *top = git_top(folder, error);
    g_autofree char *base = top ? git_merge_base(top, revision, "HEAD", error) : NULL;
    if (!base)
        return NULL;
    g_autoptr(Changes) self = g_new(Changes, 1);
    *self = (Changes){g_string_chunk_new(1 << 12), g_hash_table_new_full(g_str_hash, g_str_equal, NULL, change_free),
                      g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(Checkout)), line_set_new()};
    g_array_append_vals(self->checkouts, &(Checkout){keep(self, top), base}, 1);
    for (guint i = 0; i < self->checkouts->len; i++)
        if (!add_checkout(self, g_array_index(self->checkouts, Checkout, i), error))
            return NULL;
    return g_steal_pointer(&self);
}

void changes_free(Changes *self) {
    g_array_unref(self->no_lines);
    g_array_unref(self->checkouts);
    g_ptr_array_unref(self->paths);
    g_hash_table_unref(self->by_path);
    g_string_chunk_free(self->strings);
    g_free(self);
}

const GPtrArray *changes_paths(const Changes *self) {
    return self->paths;
}

static Change *change_of(const Changes *self, const char *path) {
    g_autofree char *real = files_resolve(path);
    return g_hash_table_lookup(self->by_path, real);
}

gboolean changes_forget(Changes *self, const char *glob, GError **error) {
    g_autoptr(GRegex) regex = glob_compile(glob, error);
    for (guint i = self->paths->len; regex && i-- > 0;) {
        const char *path = self->paths->pdata[i];
        g_autofree char *relative = path_relative(path, g_array_index(self->checkouts, Checkout, 0).top);
        if (g_regex_match(regex, path, 0, NULL) || g_regex_match(regex, relative, 0, NULL)) {
            g_hash_table_remove(self->by_path, path);
            g_ptr_array_remove_index_fast(self->paths, i);
        }
    }
    return regex != NULL;
}

gboolean changes_have(const Changes *self, const char *path) {
    return change_of(self, path) != NULL;
}

// From "@@ -7,2 +9,3 @@". A count of 1 is left out; with a count of 0, the number is that of the line before the gap.
static void add_hunk(LineSet *lines, const char *line, gsize length) {
    g_autofree char *header = g_strndup(line, length);
    char *at = strstr(header, " +");
    if (!at)
        return;
    guint64 first = g_ascii_strtoull(at + 2, &at, 10);
    guint64 count = *at == ',' ? g_ascii_strtoull(at + 1, NULL, 10) : 1;
    if (first < G_MAXINT && count < G_MAXINT && (first > 0 || count == 0))
        line_set_add(lines, count ? (LineRange){first, first + count - 1} : (LineRange){first + 1, first});
}

LineSet *changes_parse_hunks(const char *diff, gsize length) {
    LineSet *lines = line_set_new();
    for (gsize at = 0; at < length;) {
        const char *end = memchr(diff + at, '\n', length - at);
        gsize size = end ? (gsize)(end - diff) - at : length - at;
        if (size > strlen("@@ -") && memcmp(diff + at, "@@ -", strlen("@@ -")) == 0)
            add_hunk(lines, diff + at, size);
        at += size + 1;
    }
    return lines;
}

const LineSet *changes_lines(Changes *self, const char *path, GError **error) {
    Change *change = change_of(self, path);
    if (!change || change->lines)
        return change ? change->lines : self->no_lines;
    if (!change->old_blob) {
        line_set_add(change->lines = line_set_new(), (LineRange){1, G_MAXUINT});
        return change->lines;
    }
    g_autoptr(GString) diff =
        git_run(change->top,
                GIT_WORDS("diff", "--unified=0", "--inter-hunk-context=0", "--text", "--ignore-cr-at-eol", "--no-color",
                          "--no-ext-diff", "--no-textconv", change->old_blob, "--", change->path),
                error);
    return change->lines = diff ? changes_parse_hunks(diff->str, diff->len) : NULL;
}
