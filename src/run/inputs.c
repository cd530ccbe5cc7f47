#include "run/inputs.h"

#include <string.h>

#include "base/paths.h"
#include "platform/files.h"
#include "setup/setup.h"

// A build writes some small files anew each time. A larger one is known by its size and time.
enum { LARGEST_FILE_READ = 64 * 1024 };

void inputs_add_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_file(GChecksum *sum, const char *path) {
    g_autofree char *real = files_resolve(path);
    FileInfo info = files_inspect(real);
    g_autofree char *content = NULL;
    gsize length = 0;
    inputs_add_text(sum, path);
    if (info.kind == FILE_REGULAR && info.size <= LARGEST_FILE_READ &&
        g_file_get_contents(real, &content, &length, NULL))
        g_checksum_update(sum, (const guchar *)content, (gssize)length);
    else
        g_checksum_update(sum, (const guchar *)(gint64[]){info.size, info.modified_ns}, 2 * sizeof(gint64));
}

static void add_folder(GChecksum *sum, const char *root) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(root));
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) names = files_list(folders->pdata[i], NULL);
        if (names)
            paths_sort(names);
        for (guint j = 0; names && j < names->len; j++) {
            g_autofree char *path = g_build_filename(folders->pdata[i], names->pdata[j], NULL);
            if (files_inspect(path).kind == FILE_FOLDER)
                g_ptr_array_add(folders, g_steal_pointer(&path));
            else
                add_file(sum, path);
        }
    }
}

void inputs_add_catalog(GChecksum *sum, Catalog *catalog) {
    const Results *results = catalog_results(catalog);
    inputs_add_text(sum, ALLELE_VERSION);
    for (guint i = 0; i < results->file_count; i++)
        inputs_add_text(sum, results->files[i].source);
    for (guint i = 0; i < results->mutant_count; i++) {
        inputs_add_text(sum, results->mutants[i].id);
        inputs_add_text(sum, status_name(results->mutants[i].status));
    }
}

void inputs_add_suite(GChecksum *sum, const Rig *rig, const Baseline *baseline) {
    g_autofree char *output = g_path_get_dirname(rig->tests->assembly);
    inputs_add_text(sum, rig->toolchain->sdk);
    add_folder(sum, output);
    inputs_add_text(sum, rig->tests->setup->summary->str);
    for (guint i = 0; i < rig->tests->starts->len; i++)
        add_file(sum, ((Project *)rig->tests->starts->pdata[i])->assembly);
    for (guint i = 0; i < baseline->test_count; i++)
        inputs_add_text(sum, baseline->tests[i].runs ? roster_at(baseline->roster, i)->method : "");
}
