#include "verify/verify.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "project/graph.h"
#include "setup/text_file.h"
#include "verify/plain_run.h"

enum { LOG_BYTES_SHOWN = 1500 };

static const char *const result_texts[] = {
    [PLAIN_PASSES] = "the tests pass",
    [PLAIN_FAILS] = "the tests fail",
    [PLAIN_HANGS] = "it runs far too long",
    [PLAIN_DOES_NOT_BUILD] = "it does not build",
};

// A bit for each PlainResult that bears a status out. The other statuses claim nothing.
static const guint agreeing[STATUS_COUNT] = {
    [STATUS_KILLED] = 1U << PLAIN_FAILS | 1U << PLAIN_HANGS,
    [STATUS_TIMEOUT] = 1U << PLAIN_FAILS | 1U << PLAIN_HANGS,
    [STATUS_SURVIVED] = 1U << PLAIN_PASSES,
    [STATUS_NO_COVERAGE] = 1U << PLAIN_PASSES,
    [STATUS_COMPILE_ERROR] = 1U << PLAIN_DOES_NOT_BUILD,
};

// In the order of the results.
static GPtrArray *draw(const Results *results, guint count) {
    GPtrArray *drawn = g_ptr_array_new();
    gint32 left = 0;
    for (guint i = 0; i < results->mutant_count; i++)
        left += agreeing[results->mutants[i].status] != 0;
    for (const ResultMutant *mutant = results->mutants; left > 0; mutant++)
        if (agreeing[mutant->status] && (guint)g_random_int_range(0, left--) < count - drawn->len)
            g_ptr_array_add(drawn, (gpointer)mutant);
    return drawn;
}

// All that the build writes must be in the copy. Tests may use the rest of a git repository, unless that is the home
// folder itself.
static char *repository_root(const VerifyOptions *options) {
    g_autofree char *projects = graph_folder(options->projects);
    char *root = path_common_folder(projects, options->plan->root);
    for (g_autofree char *folder = g_strdup(root); !path_is_within(g_get_home_dir(), folder);) {
        g_autofree char *git = g_build_filename(folder, ".git", NULL);
        if (g_file_test(git, G_FILE_TEST_EXISTS)) {
            g_free(root);
            return g_steal_pointer(&folder);
        }
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    return root;
}

static gboolean check_unchanged(PlainRun *run, GError **error) {
    PlainResult result = PLAIN_PASSES;
    if (!plain_run(run, FALSE, &result, error))
        return FALSE;
    if (result == PLAIN_PASSES)
        return TRUE;
    g_autofree char *log = text_file_read(run->log, NULL);
    gsize length = log ? strlen(log) : 0;
    g_autofree char *end = g_utf8_make_valid(log ? log + length - MIN(length, LOG_BYTES_SHOWN) : "", -1);
    return fail(error, result == PLAIN_DOES_NOT_BUILD ? EXIT_BUILD_FAILED : EXIT_TESTS_FAILED,
                "No verdict can be verified: in a copy of the repository, %s even with no edit.\n%s\nCheck that "
                "'dotnet test' passes in a fresh copy, with the same filter and settings.",
                result_texts[result], g_strstrip(end));
}

static gboolean try_edit(PlainRun *run, Replica *replica, const Results *results, const ResultMutant *mutant,
                         PlainResult *result, GError **error) {
    const ResultFile *file = &results->files[mutant->file];
    g_autofree char *path = g_canonicalize_filename(file->path, results->project_root);
    // The mark overrides a project's code page.
    g_autofree char *text = g_strdup_printf("\xEF\xBB\xBF%.*s%s%s", (int)mutant->start_byte, file->source,
                                            mutant->replacement, file->source + mutant->end_byte);
    // An analyzer's rules count as warnings, unless the verdict rests on one.
    gboolean runs_analyzers =
        mutant->status == STATUS_COMPILE_ERROR && mutant->reason && !g_str_has_prefix(mutant->reason, "CS");
    return replica_reset(replica, error) && replica_edit(replica, path, text, error) &&
           plain_run(run, runs_analyzers, result, error);
}

static void print_finding(Console *console, const Results *results, const ResultMutant *mutant, PlainResult result,
                          gboolean agrees) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path = g_canonicalize_filename(results->files[mutant->file].path, results->project_root);
    g_autofree char *shown = path_relative(path, here);
    g_autofree char *line = g_strdup_printf("%s %s:%u:%u: %s: %s, %s %s\n", agrees ? "agrees" : "WRONG ", shown,
                                            mutant->start.line, mutant->start.column, mutant->change,
                                            status_name(mutant->status), agrees ? "and" : "but", result_texts[result]);
    console_print(console, line);
}

gboolean verify_results(const VerifyOptions *options, const Results *results, Console *console, GError **error) {
    g_autoptr(GPtrArray) drawn = draw(results, options->count);
    g_autofree char *root = repository_root(options);
    g_autofree char *folder = g_build_filename(options->build->scratch, "verify", NULL);
    g_autofree char *log = g_strconcat(folder, ".log", NULL);
    if (g_str_equal(root, "/"))
        return fail(error, EXIT_USAGE, "--verify needs the projects and their output in one folder, which it copies.");
    console_note(console, "Verifying %u of the verdicts with 'dotnet test', in a copy of %s.", drawn->len, root);
    g_autoptr(Replica) replica = replica_new(folder, root, options->projects, error);
    PlainRun run = {options->toolchain, options->build, options->plan, replica, .log = log};
    if (!replica || !check_unchanged(&run, error))
        return FALSE;

    guint wrong = 0;
    for (guint i = 0; i < drawn->len; i++) {
        const ResultMutant *mutant = drawn->pdata[i];
        PlainResult result = PLAIN_PASSES;
        if (!try_edit(&run, replica, results, mutant, &result, error))
            return FALSE;
        gboolean agrees = (agreeing[mutant->status] & 1U << result) != 0;
        wrong += !agrees;
        print_finding(console, results, mutant, result, agrees);
    }
    if (wrong)
        return fail(error, EXIT_WRONG_VERDICT,
                    "'dotnet test' contradicts %u of %u verdicts. Look for a flaky test; if there is none, please "
                    "report this.",
                    wrong, drawn->len);
    g_autofree char *summary =
        g_strdup_printf("'dotnet test' agrees with %u of %u verdicts.\n", drawn->len, drawn->len);
    console_print(console, summary);
    return TRUE;
}
