#include "reuse/inquiry.h"

#include <string.h>

#include "base/paths.h"
#include "platform/files.h"
#include "platform/process.h"
#include "setup/setup.h"

static Digest digest_allele(const Inquiry *self) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, process_own_path());
    file_digests_list(self->rig->toolchain->assets, NULL, paths);
    Digest digest = 0;
    for (guint i = 0; i < paths->len; i++)
        digest = digest_number(digest, file_digests_get(self->premises->files, paths->pdata[i]));
    return digest;
}

static Digest digest_names(Digest digest, GPtrArray *names) {
    paths_sort(names);
    for (guint i = 0; i < names->len; i++)
        digest = digest_text(digest, names->pdata[i]);
    return digest;
}

// Which runtime the tests get depends on all that are installed.
static Digest digest_dotnet(const Toolchain *toolchain) {
    static const char *const frameworks[] = {"Microsoft.NETCore.App", "Microsoft.AspNetCore.App"};
    g_autofree char *root = g_path_get_dirname(toolchain->dotnet);
    g_autofree char *sdk = g_path_get_basename(toolchain->sdk);
    Digest digest = digest_text(0, sdk);
    for (gsize i = 0; i < G_N_ELEMENTS(frameworks); i++) {
        g_autofree char *folder = g_build_filename(root, "shared", frameworks[i], NULL);
        g_autoptr(GPtrArray) versions = files_list(folder, NULL);
        digest = versions ? digest_names(digest, versions) : digest;
    }
    return digest;
}

// Only those that .NET itself reads. Many others differ in every CI job.
static Digest digest_variables(void) {
    static const char *const prefixes[] = {
        "LANG=", "LC_", "TZ=", "DOTNET_SYSTEM_", "DOTNET_ENVIRONMENT=", "DOTNET_ROLL_FORWARD=", "ASPNETCORE_"};
    g_auto(GStrv) variables = g_get_environ();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (char **variable = variables; *variable; variable++)
        for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
            if (g_str_has_prefix(*variable, prefixes[i]))
                g_ptr_array_add(chosen, *variable);
    return digest_names(0, chosen);
}

// They decide what a mutant's edit means. What names a file shows in that file's digest.
static Digest digest_compiler_options(const GPtrArray *projects) {
    Digest digest = 0;
    for (guint i = 0; i < projects->len; i++)
        for (char **argument = ((const Project *)projects->pdata[i])->compiler_arguments; *argument; argument++)
            if (**argument == '/' && !strchr(*argument + 1, '/'))
                digest = digest_text(digest, *argument);
    return digest;
}

void inquire_into_tools(const Inquiry *self) {
    const GString *setup = self->rig->tests->setup->summary;
    const char *place = file_digests_place(self->premises->files);
    basis_add(self->basis, FACT_FIXED, "allele itself", 0, digest_allele(self));
    basis_add(self->basis, FACT_FIXED, "the installation of .NET", 0, digest_dotnet(self->rig->toolchain));
    basis_add(self->basis, FACT_FIXED, "an environment variable for .NET, the language or the time zone", 0,
              digest_variables());
    basis_add(self->basis, FACT_FIXED, "an option of the run", 0, digest_text(0, self->premises->choices));
    basis_add(self->basis, FACT_FIXED, "a test setting", 0,
              digest_without(0, setup->str, setup->len, place, strlen(place)));
    basis_add(self->basis, FACT_FIXED, "a compiler option", 0, digest_compiler_options(self->projects));
}
