// Nothing tells which files a test reads, so every file that one might read is a fixed fact.
#include "reuse/inquiry.h"

#include <string.h>

#include "base/paths.h"
#include "base/words.h"
#include "git/git.h"
#include "platform/files.h"

// What tools write, unless git tracks it.
#define PRODUCTS ".allele .git .idea .vs .vscode StrykerOutput TestResults artifacts bin node_modules obj"

// Markdown that is for people, even in a project's folder.
#define PROSE "readme changelog contributing license"

typedef struct {
    GHashTable *compiled;                           // the paths of the sources of every built project
    gboolean names_markdown, names_code, names_xml; // one of the suite's sources has a string with that ending
} Sources;

static void add_file(const Inquiry *self, const char *path, Digest digest) {
    g_autofree char *name = path_relative(path, file_digests_place(self->premises->files));
    basis_add(self->basis, FACT_FIXED, name, 0, digest);
}

static Digest digest_lines_with(Digest digest, const char *text, const char *words) {
    for (const char *at = text; (at = strstr(at, words)); at += strlen(words))
        digest = digest_bytes(digest, at, strcspn(at, "\r\n"));
    return digest;
}

// What the build writes holds the commit. A global using decides what the edit of a mutant in any file means.
static void add_sources(const Inquiry *self, Sources *sources) {
    Digest all = 0, usings = 0;
    for (guint i = 0; i < self->projects->len; i++) {
        const Project *project = self->projects->pdata[i];
        g_autoptr(GPtrArray) paths = project_sources(project);
        paths_sort(paths);
        for (guint j = 0; j < paths->len; j++) {
            g_autofree char *text = NULL;
            gsize size = 0;
            if (!g_file_get_contents(paths->pdata[j], &text, &size, NULL))
                continue;
            usings = digest_lines_with(usings, text, "global using ");
            if (path_is_within(paths->pdata[j], project->intermediate_folder))
                continue;
            all = digest_bytes(all, text, size);
            sources->names_markdown |= strstr(text, ".md\"") != NULL;
            sources->names_xml |= strstr(text, ".xml\"") || strstr(text, "XmlComments");
            sources->names_code |= strstr(text, ".cs\"") != NULL;
        }
    }
    basis_add(self->basis, FACT_SOURCES, "the sources", 0, all);
    basis_add(self->basis, FACT_FIXED, "a global using", 0, usings);
}

// What a test run leaves, and the lists of source folders for coverage tools, change for no reason that tests see.
static gboolean is_test_input(const char *name) {
    return !words_contain("TestResults nunit_random_seed.tmp", name) && !strstr(name, "SourceRootsMapping");
}

// An assembly that the code's facts stand for, its symbols or its documentation.
static gboolean is_compiled_project(const Inquiry *self, const Sources *sources, const char *path) {
    gboolean is_companion = path_has_suffix(path, ".pdb") || (path_has_suffix(path, ".xml") && !sources->names_xml);
    g_autofree char *assembly = is_companion ? path_with_extension(path, ".dll") : g_strdup(path);
    for (guint i = 0; i < self->projects->len; i++) {
        const char *own = ((const Project *)self->projects->pdata[i])->assembly;
        if (g_str_equal(strrchr(own, '/'), strrchr(assembly, '/')) && files_have_same_content(own, assembly))
            return TRUE;
    }
    return FALSE;
}

// A list of dependencies also holds each project's version, which may count commits. Its packages have hashes. An
// assembly of translations is stamped like its project.
static Digest digest_output(const Inquiry *self, const char *path) {
    g_autoptr(Contents) translations =
        path_has_suffix(path, ".resources.dll") ? inquiry_read_assembly(self, path) : NULL;
    if (translations && translations->methods->len == 0)
        return translations->rest;
    g_autofree char *text = NULL;
    return path_has_suffix(path, ".deps.json") && g_file_get_contents(path, &text, NULL, NULL)
               ? digest_lines_with(0, text, "\"sha512\"")
               : file_digests_get(self->premises->files, path);
}

static void add_output(const Inquiry *self, const Sources *sources, const Project *project) {
    g_autofree char *folder = g_path_get_dirname(project->assembly);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    file_digests_list(folder, is_test_input, paths);
    for (guint i = 0; i < paths->len; i++)
        if (!is_compiled_project(self, sources, paths->pdata[i]))
            add_file(self, paths->pdata[i], digest_output(self, paths->pdata[i]));
}

static gboolean is_no_product(const char *name) {
    return !words_contain(PRODUCTS, name) && !g_str_has_prefix(name, "mutation-");
}

static gboolean holds_no_product(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++)
        if (!is_no_product(*name))
            return FALSE;
    return TRUE;
}

// Those that git does not ignore; or, if it does not know the tests, all in the folder of the projects.
static GPtrArray *list_repository(const Inquiry *self) {
    const char *top = file_digests_place(self->premises->files);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) entries =
        git_fields(top, GIT_WORDS("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"), NULL);
    for (guint i = 0; entries && i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        g_autofree char *path = g_canonicalize_filename(entry + strlen("? "), top);
        if (*entry != '?' || holds_no_product(entry + strlen("? ")))
            file_digests_list(path, is_no_product, paths);
    }
    if (!g_ptr_array_find_with_equal_func(paths, self->rig->tests->path, g_str_equal, NULL)) {
        g_ptr_array_set_size(paths, 0);
        file_digests_list(self->premises->root, is_no_product, paths);
    }
    paths_sort(paths);
    return paths;
}

// Away from the suite's projects, prose and code are taken for data only if a source names such a file.
static gboolean may_be_read(const Inquiry *self, const Sources *sources, const char *path) {
    if (g_hash_table_contains(sources->compiled, path) || path_is_within(path, self->premises->reports))
        return FALSE;
    gboolean is_prose = path_has_suffix(path, ".md") && words_begin(PROSE, strrchr(path, '/') + 1);
    for (guint i = 0; !is_prose && i < self->projects->len; i++)
        if (path_is_within(path, ((const Project *)self->projects->pdata[i])->folder))
            return TRUE;
    return path_has_suffix(path, ".md")   ? sources->names_markdown
           : path_has_suffix(path, ".cs") ? sources->names_code
                                          : !strstr(path, "/.github/");
}

void inquire_into_files(const Inquiry *self) {
    g_autoptr(GHashTable) compiled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < self->premises->built->len; i++) {
        g_autoptr(GPtrArray) paths = project_sources(self->premises->built->pdata[i]);
        for (guint j = 0; j < paths->len; j++)
            g_hash_table_add(compiled, g_strdup(paths->pdata[j]));
    }
    Sources sources = {.compiled = compiled};
    add_sources(self, &sources);
    add_output(self, &sources, self->rig->tests);
    for (guint i = 0; i < self->rig->tests->starts->len; i++)
        add_output(self, &sources, self->rig->tests->starts->pdata[i]);
    g_autoptr(GPtrArray) paths = list_repository(self);
    for (guint i = 0; i < paths->len; i++)
        if (may_be_read(self, &sources, paths->pdata[i]))
            add_file(self, paths->pdata[i], file_digests_get(self->premises->files, paths->pdata[i]));
}
