#include "pr/sketch.h"

#include <string.h>

#include "base/error.h"
#include "platform/files.h"
#include "platform/process.h"
#include "project/build.h"
#include "workspace/scratch.h"

// These make it a test project, but only once they are restored.
static const char test_packages[] = "^(Microsoft\\.NET\\.Test\\.Sdk|xunit(\\.v3)?(\\.core)?(\\.mtp-.*)?|"
                                    "TUnit(\\.Engine)?|MSTest(\\.TestAdapter)?|NUnit3TestAdapter)$";

ProjectSketch *sketch_parse(const char *text) {
    ProjectSketch *self = g_new(ProjectSketch, 1);
    *self = (ProjectSketch){"", FALSE, g_ptr_array_new(), g_ptr_array_new(), g_strsplit_set(text, "\r\n", -1)};
    gboolean is_denied = FALSE;
    for (char **line = self->lines; *line; line++) {
        char *value = *line + strcspn(*line, "=") + (strchr(*line, '=') != NULL);
        if (g_str_has_prefix(*line, "project="))
            self->path = value;
        else if (g_str_has_prefix(*line, "uses="))
            g_ptr_array_add(self->uses, value);
        else if (g_str_has_prefix(*line, "runs="))
            g_ptr_array_add(self->runs, value);
        else if (g_str_has_prefix(*line, "package="))
            self->is_test |= g_regex_match_simple(test_packages, value, G_REGEX_RAW | G_REGEX_CASELESS, 0);
        self->is_test |= g_ascii_strcasecmp(*line, "is_test=true") == 0;
        is_denied |= g_ascii_strcasecmp(*line, "is_test=false") == 0;
    }
    self->is_test &= !is_denied;
    return self;
}

void sketch_free(ProjectSketch *self) {
    g_ptr_array_unref(self->uses);
    g_ptr_array_unref(self->runs);
    g_strfreev(self->lines);
    g_free(self);
}

static gboolean evaluate(const GPtrArray *paths, const char *folder, const char *scratch, GError **error) {
    g_autoptr(Toolchain) toolchain = toolchain_find(folder, error);
    g_autofree char *text = toolchain ? toolchain_read_asset(toolchain, "Sketch.targets", error) : NULL;
    g_autofree char *targets = g_build_filename(scratch, "Sketch.targets", NULL);
    g_autofree char *list = g_build_filename(scratch, "projects.txt", NULL);
    g_autofree char *log = g_build_filename(scratch, "sketch.log", NULL);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++)
        g_string_append_printf(lines, "%s\n", (const char *)paths->pdata[i]);
    if (!text || !g_file_set_contents(targets, text, -1, error) || !g_file_set_contents(list, lines->str, -1, error))
        return FALSE;
    const char *arguments[] = {toolchain->dotnet, "msbuild", targets, "-nodeReuse:false", "-verbosity:quiet", NULL};
    ProcessId process = process_start(&(ProcessOptions){arguments, folder, .log = log}, error);
    if (!process || process_finish(process))
        return process != 0;
    g_autofree char *errors = build_errors(log);
    return fail(error, EXIT_BUILD_FAILED, "MSBuild cannot read the projects:%s\nMend that, or write a scopes file.",
                errors);
}

static gint compare_sketches(gconstpointer a, gconstpointer b) {
    return strcmp((*(const ProjectSketch *const *)a)->path, (*(const ProjectSketch *const *)b)->path);
}

GPtrArray *sketches_read(const GPtrArray *paths, const char *folder, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch || !evaluate(paths, folder, scratch_path(scratch), error))
        return NULL;
    g_autoptr(GPtrArray) names = files_list(scratch_path(scratch), error);
    if (!names)
        return NULL;
    GPtrArray *sketches = g_ptr_array_new_with_free_func((GDestroyNotify)sketch_free);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(scratch_path(scratch), names->pdata[i], NULL);
        g_autofree char *text = NULL;
        if (g_str_has_suffix(path, ".sketch") && g_file_get_contents(path, &text, NULL, NULL))
            g_ptr_array_add(sketches, sketch_parse(text));
    }
    g_ptr_array_sort(sketches, compare_sketches);
    return sketches;
}
