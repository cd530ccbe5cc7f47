// Nothing says which targets rewrite an assembly. So MSBuild builds the project again, in folders of ours, with a
// compiler that only hands over the given assembly: see assets/Rewrite.targets.
#include "rewrite/rewriter.h"

#include <errno.h>

#include "base/error.h"
#include "base/paths.h"
#include "detour/rules.h"
#include "platform/files.h"
#include "platform/process.h"
#include "project/build.h"
#include "rewrite/seal.h"
#include "setup/detours.h"

typedef enum { STEPS_UNKNOWN, STEPS_NONE, STEPS_IN_COMPILE, STEPS_IN_BUILD } Steps;

struct Rewriter {
    const Toolchain *toolchain;
    const Project *project;
    char *guarded;
    const char *scratch;
    _Atomic Steps steps;
};

Rewriter *rewriter_new(const Toolchain *toolchain, const Project *project, const char *guarded, const char *scratch) {
    Rewriter *self = g_new(Rewriter, 1);
    *self = (Rewriter){toolchain, project, g_strdup(guarded), scratch, STEPS_UNKNOWN};
    return self;
}

void rewriter_free(Rewriter *self) {
    g_free(self->guarded);
    g_free(self);
}

static Steps find_steps(const Project *project) {
    g_autoptr(GMappedFile) output = g_mapped_file_new(project->assembly, FALSE, NULL);
    if (!output || seal_is_intact((guint8 *)g_mapped_file_get_contents(output), g_mapped_file_get_length(output)))
        return STEPS_NONE;
    return files_have_same_content(project->assembly, project_property(project, "compiled")) ? STEPS_IN_COMPILE
                                                                                             : STEPS_IN_BUILD;
}

static void add_property(GPtrArray *arguments, const char *name, const char *value, const char *ending) {
    g_ptr_array_add(arguments, g_strdup_printf("-property:%s=\"%s%s\"", name, value, ending));
}

static GPtrArray *arguments_for(const Rewriter *self, const char *path, const char *folder) {
    static const char *const fixed[] = {"-nodeReuse:false", "-verbosity:quiet",
                                        "-property:BuildProjectReferences=false"};
    static const char *const inherited[] = {"Configuration", "Platform", "SolutionDir"};
    g_autofree char *targets = toolchain_asset(self->toolchain, "Rewrite.targets");
    GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup(self->toolchain->dotnet));
    g_ptr_array_add(arguments, g_strdup("msbuild"));
    g_ptr_array_add(arguments, g_strdup(self->project->path));
    g_ptr_array_add(arguments, g_strdup(self->steps == STEPS_IN_BUILD ? "-target:Build" : "-target:_AlleleCompile"));
    for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(arguments, g_strdup(fixed[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(inherited); i++) {
        const char *value = project_property(self->project, inherited[i]);
        if (*value && *value != '*')
            add_property(arguments, inherited[i], value, "");
    }
    add_property(arguments, "TargetFramework", self->project->framework, "");
    add_property(arguments, "CustomAfterMicrosoftCSharpTargets", targets, "");
    add_property(arguments, "AlleleAssembly", path, "");
    // No project file can override a property of the command line.
    add_property(arguments, "IntermediateOutputPath", folder, "/obj/");
    add_property(arguments, "OutputPath", folder, "/bin/");
    add_property(arguments, "OutDir", folder, "/bin/");
    g_ptr_array_add(arguments, NULL);
    return arguments;
}

// A step may also copy the assembly to a fixed place among the user's files.
static gboolean run_steps(const Rewriter *self, const char *path, const char *folder, char **refusal, GError **error) {
    g_autofree char *log = g_build_filename(folder, "log", NULL);
    g_autofree char *shadow = g_build_filename(folder, "shadow", NULL);
    g_autofree char *guarded = g_build_filename(self->guarded, "/", NULL);
    g_autoptr(GString) detours = g_string_new(NULL);
    detours_add(detours, RULE_SPARE, self->scratch, "");
    detours_add(detours, RULE_SPARE, "/dev/", "");
    detours_add(detours, RULE_SHADOW, guarded, shadow);
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(variables, g_strconcat("TMPDIR=", folder, NULL));
    if (!detours_apply(detours, self->toolchain, folder, variables, error))
        return FALSE;
    g_ptr_array_add(variables, NULL);

    g_autoptr(GPtrArray) arguments = arguments_for(self, path, folder);
    ProcessId build = process_start(&(ProcessOptions){.arguments = (const char **)arguments->pdata,
                                                      .folder = self->project->folder,
                                                      .settings = (const char **)variables->pdata,
                                                      .log = log},
                                    error);
    if (build && !process_finish(build))
        *refusal = build_errors(log);
    return build != 0;
}

// A step may embed the symbols, and so leave no file of them.
static gboolean take_symbols(const char *results, const char *path, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *result = g_build_filename(results, name, NULL);
    return files_remove(path, error) &&
           (!g_file_test(result, G_FILE_TEST_EXISTS) || files_make_copy(path, result, error));
}

gboolean rewriter_apply_to_edit(Rewriter *self, const char *path, char **refusal, GError **error) {
    if (self->steps == STEPS_UNKNOWN)
        self->steps = find_steps(self->project);
    Steps steps = self->steps;
    if (steps == STEPS_NONE)
        return TRUE;
    g_autofree char *folder = g_build_filename(self->scratch, "steps-XXXXXX", NULL);
    if (!g_mkdtemp(folder))
        return fail(error, EXIT_FAULT, "Cannot make a folder in %s: %s.", self->scratch, g_strerror(errno));
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *results = g_build_filename(folder, steps == STEPS_IN_BUILD ? "bin" : "obj", NULL);
    g_autofree char *result = g_build_filename(results, name, NULL);
    g_autofree char *symbols = path_with_extension(path, ".pdb");
    g_autofree char *errors = NULL;
    gboolean is_done = run_steps(self, path, folder, &errors, error);
    if (errors) {
        g_free(*refusal);
        *refusal = g_strconcat("A step after the compiler fails:", errors, NULL);
        return files_remove(folder, error);
    }
    // A build that is not deterministic has no seal, and most such builds have no step either.
    if (is_done && !project_is_set(self->project, "Deterministic") && files_have_same_content(path, result))
        self->steps = STEPS_NONE;
    is_done = is_done && files_remove(path, error) && files_make_copy(path, result, error) &&
              take_symbols(results, symbols, error);
    files_remove(folder, NULL);
    return is_done;
}

gboolean rewriter_apply(Rewriter *self, const char *path, GError **error) {
    g_autofree char *refusal = NULL;
    if (!rewriter_apply_to_edit(self, path, &refusal, error))
        return FALSE;
    return !refusal ||
           fail(error, EXIT_BUILD_FAILED,
                "%s cannot be built with its mutants. %s\nLeave the project out with --project or --mutate.",
                self->project->name, refusal);
}
