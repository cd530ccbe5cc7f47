#include "pr/touches.h"

#include <string.h>

#include "base/error.h"
#include "base/json_walk.h"
#include "git/git.h"
#include "pr/inner_path.h"

static void touch_clear(gpointer touch) {
    g_free(((Touch *)touch)->path);
}

static GArray *touches_new(void) {
    GArray *self = g_array_new(FALSE, FALSE, sizeof(Touch));
    g_array_set_clear_func(self, touch_clear);
    return self;
}

static gboolean add(GArray *self, const char *path, guint64 weight) {
    char *tidy = path ? inner_path_tidy(path) : NULL;
    if (tidy)
        g_array_append_vals(self, &(Touch){tidy, weight}, 1);
    return tidy != NULL;
}

static gint compare_touches(gconstpointer a, gconstpointer b) {
    return strcmp(((const Touch *)a)->path, ((const Touch *)b)->path);
}

static GArray *distinct(GArray *all) {
    GArray *self = touches_new();
    g_array_sort(all, compare_touches);
    for (guint i = 0; i < all->len; i++) {
        const Touch *touch = &g_array_index(all, Touch, i);
        if (i > 0 && compare_touches(touch, touch - 1) == 0)
            g_array_index(self, Touch, self->len - 1).weight += touch->weight;
        else
            g_array_append_vals(self, &(Touch){g_strdup(touch->path), touch->weight}, 1);
    }
    return self;
}

GArray *touches_from_git(const char *top, const char *base, const char *head, GError **error) {
    g_autofree char *shared = git_merge_base(top, base, head, error);
    g_autofree char *last = shared ? git_merge_base(top, head, head, error) : NULL;
    g_autoptr(GPtrArray) rows =
        last ? git_fields(top, GIT_WORDS("diff", "--numstat", "--no-renames", "-z", shared, last, "--"), error) : NULL;
    if (!rows)
        return NULL;
    g_autoptr(GArray) all = touches_new();
    for (guint i = 0; i < rows->len; i++) {
        // A binary file has "-" for both counts.
        g_auto(GStrv) cells = g_strsplit(rows->pdata[i], "\t", 3);
        if (g_strv_length(cells) == 3)
            add(all, cells[2], g_ascii_strtoull(cells[0], NULL, 10) + g_ascii_strtoull(cells[1], NULL, 10));
    }
    return distinct(all);
}

static guint64 lines_of(json_object *file, const char *key) {
    return (guint64)CLAMP(json_integer(file, key, 0), 0, G_MAXINT);
}

static gboolean add_file(GArray *self, json_object *file) {
    const char *earlier = json_text(file, "previous_filename");
    return add(self, json_text(file, "filename"), lines_of(file, "additions") + lines_of(file, "deletions")) &&
           (!earlier || !*earlier || add(self, earlier, 0));
}

static gboolean add_file_or_page(GArray *self, json_object *item) {
    if (!json_object_is_type(item, json_type_array))
        return add_file(self, item);
    for (gsize i = 0; i < json_length(item); i++)
        if (!add_file(self, json_object_array_get_idx(item, i)))
            return FALSE;
    return TRUE;
}

static gboolean add_json(GArray *self, const char *text, const char *name, GError **error) {
    JsonWalk walk = json_walk_start(text, strlen(text));
    while (!walk.broken && !json_walk_is_over(&walk)) {
        for (json_walk_enter(&walk, '['); json_walk_item(&walk);) {
            g_autoptr(json_object) item = json_walk_value(&walk);
            walk.broken |= !add_file_or_page(self, item);
        }
    }
    return !walk.broken || fail(error, EXIT_USAGE,
                                "%s is not GitHub's list of a pull request's files, in which each has a \"filename\". "
                                "It stops making sense at byte %zu.",
                                name, (gsize)(walk.at - text));
}

// `git diff --name-only` writes an unusual name as a C string.
static gboolean add_line(GArray *self, const char *line) {
    gboolean is_quoted = *line == '"' && g_regex_match_simple("^\"([^\"\\\\]|\\\\.)*+\"$", line, G_REGEX_RAW, 0);
    g_autofree char *inner = is_quoted ? g_strndup(line + 1, strlen(line) - 2) : NULL;
    g_autofree char *path = inner ? g_strcompress(inner) : g_strdup(line);
    return add(self, path, 0);
}

// A file's name may start with '#', but hardly with "# ".
static gboolean is_comment(const char *line) {
    return *line == '#' && (!line[1] || g_ascii_isspace(line[1]));
}

static gboolean add_lines(GArray *self, const char *text, const char *name, GError **error) {
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && !is_comment(*line) && !add_line(self, *line))
            return fail(error, EXIT_USAGE, "%s has the path %s. Give paths from the top of the repository.", name,
                        *line);
    return TRUE;
}

GArray *touches_parse(const char *text, const char *name, GError **error) {
    g_autoptr(GArray) all = touches_new();
    // An object is GitHub's answer to a request that failed.
    gboolean is_json = g_regex_match_simple("^\\s*(\\[\\s*([][{\"]|$)|\\{\\s*\")", text, G_REGEX_RAW, 0);
    return (is_json ? add_json : add_lines)(all, text, name, error) ? distinct(all) : NULL;
}
