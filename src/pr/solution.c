#include "pr/solution.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "git/git.h"
#include "platform/files.h"
#include "platform/process.h"
#include "project/toolchain.h"

static guint depth_of(const char *path) {
    guint depth = 0;
    for (; (path = strchr(path, '/')); path++)
        depth++;
    return depth;
}

static gboolean find_nearest(Solution *self, const GPtrArray *tracked, const char *top, GError **error) {
    const char *nearest = NULL, *rival = NULL;
    for (guint i = 0; i < tracked->len; i++) {
        const char *path = tracked->pdata[i];
        if (!path_has_suffix(path, ".sln") && !path_has_suffix(path, ".slnx"))
            continue;
        if (!nearest || depth_of(path) < depth_of(nearest)) {
            nearest = path;
            rival = NULL;
        } else if (depth_of(path) == depth_of(nearest)) {
            rival = path;
        }
    }
    self->path = nearest ? g_build_filename(top, nearest, NULL) : NULL;
    return !rival || fail(error, EXIT_NO_PROJECT,
                          "There is no scopes file, and there are several solutions, such as %s and %s. Name one with "
                          "--solution.",
                          nearest, rival);
}

static void add_if_project(Solution *self, const char *path, const char *folder) {
    g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
    if (path_has_suffix(path, ".csproj"))
        g_ptr_array_add(self->projects, g_canonicalize_filename(forward, folder));
}

// It prints a heading in the user's language, and then a path a line.
static gboolean list_projects(Solution *self, GError **error) {
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autoptr(Toolchain) toolchain = toolchain_find(folder, error);
    if (!toolchain)
        return FALSE;
    const char *arguments[] = {toolchain->dotnet, "sln", self->path, "list", NULL};
    g_auto(Captured) captured = {0};
    if (!process_capture(&(ProcessOptions){arguments, .folder = folder}, &captured, error))
        return FALSE;
    if (captured.exit_code != 0)
        return fail(error, EXIT_NO_PROJECT, "'dotnet sln list' cannot read %s:\n  %s\nName another with --solution.",
                    self->path, g_strstrip(captured.errors->str));
    g_auto(GStrv) lines = g_strsplit_set(captured.output->str, "\r\n", -1);
    for (char **line = lines; *line; line++)
        add_if_project(self, *line, folder);
    return TRUE;
}

gboolean solution_find(Solution *self, const char *top, const char *named, GError **error) {
    *self = (Solution){named ? files_resolve(named) : NULL, g_ptr_array_new_with_free_func(g_free)};
    if (named && !g_file_test(self->path, G_FILE_TEST_IS_REGULAR))
        return fail(error, EXIT_NO_PROJECT, "There is no solution %s. Check --solution.", named);
    g_autoptr(GPtrArray) tracked = git_fields(top, GIT_WORDS("ls-files", "-z"), error);
    if (!tracked || (!named && !find_nearest(self, tracked, top, error)) || (self->path && !list_projects(self, error)))
        return FALSE;
    for (guint i = 0; !self->path && i < tracked->len; i++)
        add_if_project(self, tracked->pdata[i], top);
    paths_sort(self->projects);
    return TRUE;
}

void solution_clear(Solution *self) {
    g_clear_pointer(&self->path, g_free);
    g_clear_pointer(&self->projects, g_ptr_array_unref);
}
