// A new option is a row here and a field in Options. Where Stryker.NET has the option, take its flag and key.
#include "cli/option_table.h"

#include <string.h>

#include "base/error.h"
#include "mutate/scope.h"
#include "report/reporters.h"
#include "setup/test_filter.h"
#include "shard/deal.h"

// "all" never uploads. The last two names are Stryker.NET's.
static gboolean take_reporter(const Option *option, Options *options, const char *value, GError **error) {
    gboolean is_all = g_ascii_strcasecmp(value, "all") == 0;
    const Reporter *named = reporter_find(value);
    for (const Reporter *reporter = reporters; reporter->name; reporter++)
        if ((is_all ? reporter->append || reporter->write : reporter == named) &&
            !g_ptr_array_find(options->reporters, reporter, NULL))
            g_ptr_array_add(options->reporters, (gpointer)reporter);
    if (g_ascii_strcasecmp(value, "realTimeDashboard") == 0)
        return fail(error, EXIT_USAGE,
                    "allele uploads a report only when it is complete. Use the reporter 'dashboard'.");
    return is_all || named || g_ascii_strcasecmp(value, "baseline") == 0 || option_refuse_choice(option, value, error);
}

static gboolean take_opened(const Option *option, Options *options, const char *value, GError **error) {
    if (option_find_choice(option, value) < 0)
        return option_refuse_choice(option, value, error);
    options->opened = reporter_find(value);
    return TRUE;
}

static gboolean take_time_limit(const Option *option, Options *options, const char *value, GError **error) {
    enum { MOST_SECONDS = 1000 * 3600 };
    char *unit = NULL;
    guint64 count = g_ascii_isdigit(*value) ? g_ascii_strtoull(value, &unit, 10) : 0;
    guint64 seconds = !unit || (*unit && unit[1]) ? 0
                      : !*unit || *unit == 's'    ? 1
                      : *unit == 'm'              ? 60
                      : *unit == 'h'              ? 3600
                                                  : 0;
    if (count == 0 || seconds == 0 || count > MOST_SECONDS / seconds)
        return fail(error, EXIT_USAGE,
                    "%s does not take '%s'. Give a whole number of seconds, or write 90s, 10m or 1h.",
                    option_name(option), value);
    options->time_limit_seconds = (guint)(count * seconds);
    return TRUE;
}

static gboolean take_test_filter(const Option *option, Options *options, const char *value, GError **error) {
    g_autoptr(TestFilter) filter = test_filter_parse(value, error);
    return filter && option_store(option, options, value, error);
}

static gboolean take_shard(const Option *option, Options *options, const char *value, GError **error) {
    return shard_place_parse(value, &options->shard) ||
           fail(error, EXIT_USAGE, "%s does not take '%s'. Give I/N, such as 3/8: I from 1 to N, and N up to %d.",
                option->flag, value, MOST_SHARDS);
}

// These two check early what a job would check, so that an error has its line in the file.
static gboolean take_glob(const Option *option, Options *options, const char *value, GError **error) {
    g_autoptr(GPtrArray) globs = g_ptr_array_new();
    g_ptr_array_add(globs, (gpointer)value);
    g_autoptr(Scope) scope = scope_new(globs, error);
    return scope && option_store(option, options, value, error);
}

static gboolean take_group(const Option *option, Options *options, const char *value, GError **error) {
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_ptr_array_add(groups, (gpointer)value);
    g_autoptr(Filters) filters = filters_new(&(FilterOptions){.methods = none, .mutations = groups}, error);
    return filters && option_store(option, options, value, error);
}

static gboolean take_break_on_failure(G_GNUC_UNUSED const Option *option, Options *options, const char *value,
                                      G_GNUC_UNUSED GError **error) {
    if (!options_has(options, "--skip-failing-tests"))
        options->skips_failing_tests = g_str_equal(value, "false");
    return TRUE;
}

// Several rows decide together, in whatever order they come. A baseline asks for a report on every mutant.
static gboolean take_since(const Option *option, Options *options, const char *value, GError **error) {
    if (!option_store(option, options, value, error))
        return FALSE;
    const char *flag = options->since_flag;
    gboolean is_on = flag || (options->has_since_section && !options->has_baseline);
    options->since = flag && *flag ? flag : is_on ? options->since_target : NULL;
    return TRUE;
}

static gboolean take_report_name(const Option *option, Options *options, const char *value, GError **error) {
    if (strpbrk(value, "/\\"))
        return fail(error, EXIT_USAGE, "%s takes a name, not a path. Choose the folder with --output.",
                    option_name(option));
    gboolean has_ending = g_str_has_suffix(value, ".json") || g_str_has_suffix(value, ".html");
    g_autofree char *name = g_strndup(value, strlen(value) - (has_ending ? strlen(".json") : 0));
    return option_store(option, options, options_keep(options, name), error);
}

#define FIELD(name) offsetof(Options, name)
#define NUMBERS(...) ((const int[]){__VA_ARGS__})
#define NEEDLESS(reason) .support = OPTION_NEEDLESS, .help = (reason)
#define FOR_REMOTE_BASELINE NEEDLESS("It serves only a baseline.provider that is refused.")
#define FOR_LOGS NEEDLESS("There is one level of messages. G_MESSAGES_DEBUG=all prints every attempt.")

// flag, short flag, key, tags, kind, value, field
const Option option_table[] = {
    {"--config-file", "-f", NULL, "projects reports", TAKES_TEXT, "FILE", FIELD(config_file),
     .help = "The configuration file. By default, allele.json or stryker-config.json, .yml or .yaml in this folder."},
    {"--solution", "-s", "solution", "projects", TAKES_TEXT, "FILE", FIELD(solution),
     .help = "The solution, if not the one in this folder."},
    {"--test-project", "-tp", "test-projects", "projects", TAKES_LIST, "FILE", FIELD(test_projects),
     .help = "The test projects, if not the one in this folder or all in the solution."},
    {"--project", "-p", "project", "projects", TAKES_TEXT, "NAME", FIELD(project),
     .help = "Mutate only this project. By default, all that the tests use."},
    {"--configuration", NULL, "configuration", "projects", TAKES_TEXT, "NAME", FIELD(configuration),
     .help = "The build configuration, such as Release, or with a platform, Release|x64."},
    {"--target-framework", NULL, "target-framework", "projects", TAKES_TEXT, "NAME", FIELD(framework),
     .help = "The framework to test on. By default, each test project's newest."},

    {"--mutate", "-m", "mutate", "mutants", TAKES_LIST, "GLOB", FIELD(mutate), .take = take_glob,
     .help = "Mutate only these files; with ! in front, leave them out."},
    {"--since", NULL, NULL, "run list", TAKES_TEXT, "REV", FIELD(since_flag), .bare = "", .take = take_since,
     .help = "Mutate only the lines changed since this git revision, and what changed tests reach."},
    {NULL, NULL, "since.enabled", "run list", TAKES_NOTHING, NULL, FIELD(has_since_section), .take = take_since,
     .help = "The same as --since with no revision. True if the section is there."},
    {NULL, NULL, "since.target", "run list", TAKES_TEXT, "REV", FIELD(since_target), .initial = "master",
     .take = take_since, .help = "The revision, unless --since names one."},
    {NULL, NULL, "since.ignore-changes-in", "run list", TAKES_LIST, "GLOB", FIELD(unchanged), .take = take_glob,
     .help = "Take these files as unchanged. A glob starts at the top of the repository."},
    {"--mutation-level", "-l", "mutation-level", "mutants", TAKES_CHOICE, "Basic|Standard|Advanced|Complete",
     FIELD(level), .numbers = NUMBERS(LEVEL_BASIC, LEVEL_STANDARD, LEVEL_ADVANCED, LEVEL_COMPLETE),
     .initial = "Standard", .help = "Which operators apply."},
    {"--empty-bodies", NULL, "empty-bodies", "mutants", TAKES_NOTHING, NULL, FIELD(empties_bodies),
     .help = "Try each method with its whole body removed, even if that holds other mutants."},
    {"--ignore-mutations", NULL, "ignore-mutations", "mutants", TAKES_LIST, "GROUP", FIELD(ignored.mutations),
     .take = take_group, .help = "Leave out a group such as String, an operator's id, or linq.METHOD."},
    {"--ignore-methods", NULL, "ignore-methods", "mutants", TAKES_LIST, "NAME", FIELD(ignored.methods),
     .help = "Leave out calls such as 'Log*', 'Console.Write' or '*Exception.ctor'."},
    {"--ignore-noise", NULL, "ignore-noise", "mutants", TAKES_NOTHING, NULL, FIELD(ignored.ignores_noise),
     .help = "Leave out logging calls, exception messages and ConfigureAwait."},

    {"--settings", NULL, "settings", "tests", TAKES_TEXT, "FILE", FIELD(settings),
     .help = "A .runsettings file. By default, the one that the test project names."},
    {"--test-case-filter", NULL, "test-case-filter", "tests", TAKES_TEXT, "FILTER", FIELD(test_filter),
     .take = take_test_filter, .help = "Run only these tests, as with 'dotnet test --filter'."},
    {"--concurrency", "-c", "concurrency", "tests", TAKES_NUMBER, "N", FIELD(concurrency), .least = 1, .most = 1024,
     .help = "How many cores to keep busy; by default, all. With 1, only one test runs at a time."},
    {"--isolation", NULL, "isolation", "tests", TAKES_CHOICE, "clone|warm|process", FIELD(isolation),
     .numbers = NUMBERS(ISOLATION_CLONE, ISOLATION_WARM, ISOLATION_PROCESS), .initial = "clone",
     .help = "Try each mutant in a clone, in a lasting process where that is safe, or in a new one."},
    {"--confinement", NULL, "confinement", "tests", TAKES_CHOICE, "on|off", FIELD(confines),
     .numbers = NUMBERS(TRUE, FALSE), .initial = "on",
     .help = "Let mutants write only where the unmutated tests do, or anywhere."},
    {"--skip-failing-tests", NULL, "skip-failing-tests", "tests", TAKES_NOTHING, NULL, FIELD(skips_failing_tests),
     .help = "Leave out the tests that fail with no mutant on, instead of stopping."},
    {"--break-on-initial-test-failure", NULL, "break-on-initial-test-failure", "tests", TAKES_NOTHING, NULL, 0,
     .take = take_break_on_failure,
     .help = "Stop if a test fails with no mutant on, as by default. False means skip-failing-tests."},
    {"--additional-timeout", NULL, "additional-timeout", "tests", TAKES_NUMBER, "MS", FIELD(additional_timeout_ms),
     .most = G_MAXINT32,
     .help = "Milliseconds that tests get beyond a multiple of their usual time. By default, 1000 to 5000."},
    {"--timeout-ratio", NULL, "timeout-ratio", "tests", TAKES_DECIMAL, "FACTOR", FIELD(timeout_ratio), .least = 1,
     .most = 10000, .help = "The multiple of their usual time that tests get. By default, 2 to 4."},
    {"--coverage-analysis", NULL, "coverage-analysis", "tests", TAKES_CHOICE, "perTest|perTestInIsolation|all|off",
     FIELD(uses_coverage), .numbers = NUMBERS(TRUE, TRUE, TRUE, FALSE), .initial = "perTest",
     .help = "With off, every mutant faces the whole suite. The others all run the tests that could notice it."},
    {"--mutant", NULL, NULL, "run", TAKES_LIST, "ID", FIELD(mutant_ids),
     .help = "Try only this mutant, whatever its last verdict."},
    {"--survivors", NULL, NULL, "run", TAKES_NOTHING, NULL, FIELD(retries_survivors),
     .help = "Try only the mutants that survived the latest run, or that it did not cover."},
    {"--disable-bail", NULL, "disable-bail", "tests", TAKES_NOTHING, NULL, FIELD(finds_all_killers),
     .help = "Go on after a mutant's first killer, and name the tests that kill nothing."},
    {"--shard", NULL, NULL, "run", TAKES_TEXT, "I/N", FIELD(shard), .take = take_shard,
     .help = "Try only part I of N of the mutants, counted from 1. 'allele merge' joins the JSON reports."},
    {"--no-cache", NULL, "no-cache", "tests", TAKES_NOTHING, NULL, FIELD(ignores_cache),
     .help = "Try every mutant anew, and reuse no verdict of an earlier run."},
    {"--time-limit", NULL, "time-limit", "tests", TAKES_TEXT, "TIME", .take = take_time_limit,
     .help = "Stop after this long, such as 90s, 10m or 1h. The most informative mutants go first."},
    {"--verify", NULL, "verify", "tests", TAKES_NUMBER, "N", FIELD(verify_count), .most = 1000000,
     .help = "Then check N random verdicts by a text edit and 'dotnet test', in a copy of the repository."},

    {"--reporter", "-r", "reporters", "reports scan", TAKES_LIST,
     "progress|dots|cleartext|cleartexttree|json|html|markdown|sarif|gitlab|dashboard|all", FIELD(reporters),
     .take = take_reporter, .help = "Also write this report."},
    {"--open-report", "-o", NULL, "reports", TAKES_TEXT, "html|dashboard", FIELD(opened), .bare = "html",
     .take = take_opened, .help = "Also make this report, and show it in the browser."},
    {"--json", NULL, NULL, "reports show apply", TAKES_NOTHING, NULL, FIELD(prints_json),
     .help = "Print one line of JSON in place of the text."},
    {"--undo", NULL, NULL, "apply", TAKES_NOTHING, NULL, FIELD(undoes), .help = "Take the applied mutant out again."},
    {"--output", "-O", "output", "reports scan", TAKES_TEXT, "FOLDER", FIELD(output),
     .help = "Write reports to FOLDER/reports. By default, .allele."},
    {"--report-file-name", NULL, "report-file-name", "reports", TAKES_TEXT, "NAME", FIELD(report_name),
     .take = take_report_name, .help = "The name of the report files, without an ending. By default, mutation-report."},
    {"--threshold-high", NULL, "thresholds.high", "reports", TAKES_NUMBER, "PERCENT", FIELD(thresholds.high),
     .most = 100, .initial = "80", .help = "Reports show a score from here up as good."},
    {"--threshold-low", NULL, "thresholds.low", "reports", TAKES_NUMBER, "PERCENT", FIELD(thresholds.low), .most = 100,
     .initial = "60", .help = "Reports show a score below this as bad."},
    {"--break-at", "-b", "thresholds.break", "reports", TAKES_NUMBER, "PERCENT", FIELD(thresholds.break_at),
     .most = 100, .initial = "0", .help = "Exit with code 2 if the score is below this."},
    {"--dashboard-url", NULL, "dashboard-url", "reports", TAKES_TEXT, "URL", FIELD(dashboard.address),
     .initial = "https://dashboard.stryker-mutator.io", .help = "Where the dashboard reporter uploads to."},
    {"--dashboard-api-key", NULL, NULL, "reports", TAKES_TEXT, "KEY", FIELD(dashboard.key),
     .help = "The dashboard's key. " DASHBOARD_KEY_VARIABLE " is a safer place for it."},
    {"--dashboard-project", NULL, "project-info.name", "reports", TAKES_TEXT, "NAME", FIELD(dashboard.project),
     .help = "The project on the dashboard, such as github.com/OWNER/NAME. By default, git's origin."},
    {"--version", "-v", "project-info.version", "reports", TAKES_TEXT, "NAME", FIELD(dashboard.version),
     .help = "The branch, tag or commit on the dashboard. By default, the one that is checked out."},
    {"--module", NULL, "project-info.module", "reports", TAKES_TEXT, "NAME", FIELD(dashboard.module),
     .help = "Which part of the project this is, if the dashboard is to join several reports."},

    {"--write-manifest", NULL, NULL, "scan run", TAKES_NOTHING, NULL, FIELD(writes_manifest),
     .help = "Write what each test touches, for the package Allele.Analyzers. A run adds what they executed."},
    {"--manifest-only", NULL, NULL, "run", TAKES_NOTHING, NULL, FIELD(stops_at_manifest),
     .help = "Run the tests once, write the manifests, and try no mutant."},
    {"--check-manifest", NULL, NULL, "scan", TAKES_NOTHING, NULL, FIELD(checks_manifest),
     .help = "Fail if a test project's manifest is missing or stale."},

    {"--port", NULL, NULL, "socket", TAKES_NUMBER, "N", FIELD(port), .most = 65535,
     .help = "The port to listen on. With 0, any that is free."},
    {"--address", NULL, NULL, "socket", TAKES_TEXT, "ADDRESS", FIELD(address), .initial = "localhost",
     .help = "The IP address to listen on. Whoever can reach it can run your tests."},

    {"--scopes", NULL, NULL, "pr-plan pr-run", TAKES_TEXT, "FILE", FIELD(pr.scopes_file),
     .help = "The scopes file. By default, scripts/mutation/scopes.json; without that, scopes come from the solution."},
    {"--solution", "-s", NULL, "pr-plan pr-run", TAKES_TEXT, "FILE", FIELD(pr.solution),
     .help = "Make a scope of each tested project in this solution."},
    {"--since", NULL, NULL, "pr-plan pr-run", TAKES_TEXT, "REV", FIELD(pr.since),
     .help = "The base. A plan takes the pull request's by default, or origin/main. A run without it is in mode full."},
    {"--head", NULL, NULL, "pr-plan pr-publish", TAKES_TEXT, "REV", FIELD(pr.head),
     .help = "The pull request's last commit, if not the workflow's or HEAD."},
    {"--changes", NULL, NULL, "pr-plan", TAKES_TEXT, "FILE", FIELD(pr.changes_file),
     .help = "The changed files, in place of git's: one path a line, or GitHub's list as JSON."},
    {"--scope", NULL, NULL, "pr-run pr-publish", TAKES_TEXT, "NAME", FIELD(pr.scope), .help = "The scope."},
    {"--files", NULL, NULL, "pr-run", TAKES_LIST, "PATHS", FIELD(pr.files),
     .help = "Mutate only this file, or this JSON list of files, named from the scope's source root."},
    {"--output", "-O", NULL, "pr-run pr-publish", TAKES_TEXT, "FOLDER", FIELD(pr.output),
     .help = "Each scope's results are in FOLDER/SCOPE. By default, artifacts/mutation in the repository."},
    {"--selected", NULL, NULL, "pr-publish", TAKES_NUMBER, "N", FIELD(pr.selected_count), .least = 1, .most = 256,
     .help = "Publish the comment, for the N scopes that the plan selected."},
    {"--omitted", NULL, NULL, "pr-publish", TAKES_NUMBER, "N", FIELD(pr.omitted_count), .most = G_MAXINT32,
     .initial = "0", .help = "How many scopes the plan omitted."},
    {"--file-cap", NULL, NULL, "pr-publish", TAKES_NUMBER, "N", FIELD(pr.most_files), .least = 1, .most = G_MAXINT32,
     .initial = "5", .help = "How many files the plan allowed each scope."},
    {"--pull-request", NULL, NULL, "pr-publish", TAKES_NUMBER, "N", FIELD(pr.pull_request), .least = 1,
     .most = G_MAXINT32, .help = "The pull request, if not the one that started the workflow."},
    {"--dry-run", NULL, NULL, "pr-publish", TAKES_NOTHING, NULL, FIELD(pr.is_dry),
     .help = "Print what would be published, as JSON, and send nothing."},

    {"--timings", NULL, "timings", "projects", TAKES_NOTHING, NULL, FIELD(shows_timings),
     .help = "Print the seconds that each phase took."},

    {"--with-baseline", NULL, "baseline.enabled", "tests", TAKES_NOTHING, NULL, FIELD(has_baseline), .bare = "",
     .take = take_since, .help = "Reuse earlier verdicts and report on every mutant, as by default."},
    {NULL, NULL, "baseline.provider", "tests", TAKES_CHOICE, "disk|dashboard|azureFileStorage|s3",
     FIELD(has_remote_baseline), .numbers = NUMBERS(FALSE, TRUE, TRUE, TRUE),
     .help = "With a baseline enabled, all but disk are refused. Let your CI cache the .allele folder."},
    {NULL, NULL, "baseline.fallback-version", "tests", TAKES_TEXT, "NAME",
     NEEDLESS("Verdicts are reused by content, whatever the branch.")},
    {NULL, NULL, "baseline.azure-fileshare-url", "tests", TAKES_TEXT, "URL", FOR_REMOTE_BASELINE},
    {"--azure-fileshare-sas", NULL, NULL, "tests", TAKES_TEXT, "TOKEN", FOR_REMOTE_BASELINE},
    {"--s3-bucket-name", NULL, "baseline.s3-bucket-name", "tests", TAKES_TEXT, "NAME", FOR_REMOTE_BASELINE},
    {"--s3-endpoint", NULL, "baseline.s3-endpoint", "tests", TAKES_TEXT, "URL", FOR_REMOTE_BASELINE},
    {"--s3-region", NULL, "baseline.s3-region", "tests", TAKES_TEXT, "NAME", FOR_REMOTE_BASELINE},
    {NULL, NULL, "language-version", "projects", TAKES_TEXT, "NAME",
     NEEDLESS("Code is compiled by your SDK's compiler, with the project's own language version.")},
    {"--test-runner", "-t", "test-runner", "tests", TAKES_TEXT, "NAME",
     NEEDLESS("Each test project runs on the platform that it is set up for.")},
    {NULL, NULL, "disable-mix-mutants", "tests", TAKES_NOTHING, NULL, NEEDLESS("Two mutants are never on at once.")},
    {"--verbosity", "-V", "verbosity", "projects", TAKES_TEXT, "LEVEL", FOR_LOGS},
    {"--log-to-file", "-L", NULL, "projects", TAKES_NOTHING, NULL, FOR_LOGS},
    {"--diag", NULL, NULL, "projects", TAKES_NOTHING, NULL, FOR_LOGS},
    {"--dev-mode", NULL, NULL, "projects", TAKES_NOTHING, NULL, FOR_LOGS},
    {"--skip-version-check", NULL, NULL, "projects", TAKES_NOTHING, NULL,
     NEEDLESS("allele never looks for a newer version.")},
    {"--msbuild-path", NULL, NULL, "projects", TAKES_TEXT, "FILE", .support = OPTION_REFUSED,
     .help = "allele builds with the 'dotnet' on PATH. Choose the SDK in global.json."},
    {0},
};

const Option *option_table_find(const char *name) {
    FOR_OPTIONS(option)
        if (g_strcmp0(option->flag, name) == 0 || (option->key && g_ascii_strcasecmp(option->key, name) == 0))
            return option;
    return NULL;
}
