// A new option is a row here and a field in Options. Where Stryker.NET has the option, take its flag and key.
#include "cli/option_table.h"

#include "base/error.h"
#include "report/reporters.h"
#include "setup/test_filter.h"
#include "shard/deal.h"

static gboolean take_reporter(const Option *option, Options *options, const char *value, GError **error) {
    const Reporter *reporter = reporter_find(value);
    if (reporter && !g_ptr_array_find(options->reporters, reporter, NULL))
        g_ptr_array_add(options->reporters, (gpointer)reporter);
    return reporter || option_refuse_choice(option, value, error);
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

#define FIELD(name) offsetof(Options, name)
#define NUMBERS(...) ((const int[]){__VA_ARGS__})

// flag, short flag, key, tags, kind, value, field
const Option option_table[] = {
    {"--solution", "-s", "solution", "projects", TAKES_TEXT, "FILE", FIELD(entry),
     .help = "The solution, if not the one in this folder."},
    {"--test-project", "-tp", NULL, "projects", TAKES_TEXT, "FILE", FIELD(entry),
     .help = "The test project, if not the one in this folder."},
    {"--project", "-p", "project", "projects", TAKES_TEXT, "NAME", FIELD(project),
     .help = "Mutate only this project. By default, all that the tests use."},
    {"--configuration", NULL, "configuration", "projects", TAKES_TEXT, "NAME", FIELD(configuration),
     .help = "The build configuration, such as Release."},
    {"--target-framework", NULL, "target-framework", "projects", TAKES_TEXT, "NAME", FIELD(framework),
     .help = "The framework to test on. By default, each test project's newest."},

    {"--mutate", "-m", "mutate", "mutants", TAKES_LIST, "GLOB", FIELD(mutate),
     .help = "Mutate only these files; with ! in front, leave them out."},
    {"--mutation-level", "-l", "mutation-level", "mutants", TAKES_CHOICE, "Basic|Standard|Advanced|Complete",
     FIELD(level), .numbers = NUMBERS(LEVEL_BASIC, LEVEL_STANDARD, LEVEL_ADVANCED, LEVEL_COMPLETE),
     .initial = "Standard", .help = "Which operators apply."},
    {"--ignore-mutations", NULL, "ignore-mutations", "mutants", TAKES_LIST, "GROUP", FIELD(ignored.mutations),
     .help = "Leave out a group such as String, an operator's id, or linq.METHOD."},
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
    {"--coverage-analysis", NULL, "coverage-analysis", "tests", TAKES_CHOICE, "perTest|off", FIELD(uses_coverage),
     .numbers = NUMBERS(TRUE, FALSE), .initial = "perTest",
     .help = "Run the tests that reach a mutant, or the whole suite."},
    {"--shard", NULL, NULL, "run", TAKES_TEXT, "I/N", FIELD(shard), .take = take_shard,
     .help = "Try only part I of N of the mutants, counted from 1. 'allele merge' joins the JSON reports."},
    {"--verify", NULL, "verify", "tests", TAKES_NUMBER, "N", FIELD(verify_count), .most = 1000000,
     .help = "Then check N random verdicts by a text edit and 'dotnet test', in a copy of the repository."},

    {"--reporter", "-r", "reporters", "reports", TAKES_LIST,
     "progress|dots|cleartext|cleartexttree|json|html|markdown|sarif|dashboard", FIELD(reporters),
     .take = take_reporter, .help = "Also write this report."},
    {"--output", "-O", "output", "reports", TAKES_TEXT, "FOLDER", FIELD(output),
     .help = "Write reports to FOLDER/reports. By default, .allele."},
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

    {"--timings", NULL, "timings", "projects", TAKES_NOTHING, NULL, FIELD(shows_timings),
     .help = "Print the seconds that each phase took."},
    {0},
};
