#include "cli/options.h"

#include <string.h>

#include "base/error.h"
#include "report/reporters.h"
#include "setup/test_filter.h"

enum { MOST_WORKERS = 1024 };

typedef struct Flag Flag;

struct Flag {
    const char *name, *short_name;
    const char *value; // its name in the help, or its choices between '|'; NULL if the flag takes none
    gboolean (*take)(Options *options, const Flag *flag, const char *value, GError **error);
    gsize field;        // the offset in Options, for the takers that serve several flags
    const int *numbers; // one for each choice
    const char *help;
};

static gboolean take_text(Options *options, const Flag *flag, const char *value, G_GNUC_UNUSED GError **error) {
    G_STRUCT_MEMBER(const char *, options, flag->field) = value;
    return TRUE;
}

static gboolean take_item(Options *options, const Flag *flag, const char *value, G_GNUC_UNUSED GError **error) {
    g_ptr_array_add(G_STRUCT_MEMBER(GPtrArray *, options, flag->field), (gpointer)value);
    return TRUE;
}

static gboolean take_number(Options *options, const Flag *flag, G_GNUC_UNUSED const char *value,
                            G_GNUC_UNUSED GError **error) {
    G_STRUCT_MEMBER(int, options, flag->field) = flag->numbers[0];
    return TRUE;
}

static gboolean refuse_choice(const Flag *flag, const char *value, GError **error) {
    g_autoptr(GString) choices = g_string_new(flag->value);
    g_string_replace(choices, "|", ", ", 0);
    return fail(error, EXIT_USAGE, "%s does not take '%s'. Give one of: %s.", flag->name, value, choices->str);
}

static gboolean take_choice(Options *options, const Flag *flag, const char *value, GError **error) {
    g_auto(GStrv) choices = g_strsplit(flag->value, "|", -1);
    for (guint i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], value) == 0) {
            G_STRUCT_MEMBER(int, options, flag->field) = flag->numbers[i];
            return TRUE;
        }
    }
    return refuse_choice(flag, value, error);
}

static gboolean take_reporter(Options *options, const Flag *flag, const char *value, GError **error) {
    const Reporter *reporter = reporter_find(value);
    if (reporter && !g_ptr_array_find(options->reporters, reporter, NULL))
        g_ptr_array_add(options->reporters, (gpointer)reporter);
    return reporter || refuse_choice(flag, value, error);
}

static gboolean take_concurrency(Options *options, const Flag *flag, const char *value, GError **error) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 1, MOST_WORKERS, &number, NULL))
        return fail(error, EXIT_USAGE, "%s does not take '%s'. Give a number from 1 to %d.", flag->name, value,
                    MOST_WORKERS);
    options->concurrency = (guint)number;
    return TRUE;
}

static gboolean take_test_filter(Options *options, const Flag *flag, const char *value, GError **error) {
    g_autoptr(TestFilter) filter = test_filter_parse(value, error);
    return filter && take_text(options, flag, value, error);
}

static gboolean take_verify_count(Options *options, const Flag *flag, const char *value, GError **error) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT32, &number, NULL))
        return fail(error, EXIT_USAGE, "%s does not take '%s'. Give a number of verdicts.", flag->name, value);
    options->verify_count = (guint)number;
    return TRUE;
}

#define FIELD(name) offsetof(Options, name)
#define NUMBERS(...) ((const int[]){__VA_ARGS__})

static const Flag flags[] = {
    {"--solution", "-s", "FILE", take_text, FIELD(entry), NULL, "The solution, if not the one in this folder."},
    {"--test-project", "-tp", "FILE", take_text, FIELD(entry), NULL,
     "The test project, if not the one in this folder."},
    {"--project", "-p", "NAME", take_text, FIELD(project), NULL,
     "Mutate only this project. By default, all that the tests use."},
    {"--configuration", NULL, "NAME", take_text, FIELD(configuration), NULL,
     "The build configuration, such as Release."},
    {"--target-framework", NULL, "NAME", take_text, FIELD(framework), NULL,
     "The framework to test on. By default, each test project's newest."},
    {"--settings", NULL, "FILE", take_text, FIELD(settings), NULL,
     "A .runsettings file. By default, the one that the test project names."},
    {"--test-case-filter", NULL, "FILTER", take_test_filter, FIELD(test_filter), NULL,
     "Run only these tests, as with 'dotnet test --filter'."},
    {"--mutate", "-m", "GLOB", take_item, FIELD(mutate), NULL,
     "Mutate only these files; with ! in front, leave them out. Repeatable."},
    {"--mutation-level", "-l", "Basic|Standard|Advanced|Complete", take_choice, FIELD(level),
     NUMBERS(LEVEL_BASIC, LEVEL_STANDARD, LEVEL_ADVANCED, LEVEL_COMPLETE),
     "Which operators apply. By default, Standard."},
    {"--ignore-mutations", NULL, "GROUP", take_item, FIELD(ignored.mutations), NULL,
     "Leave out a group such as String, an operator's id, or linq.METHOD. Repeatable."},
    {"--ignore-methods", NULL, "NAME", take_item, FIELD(ignored.methods), NULL,
     "Leave out calls such as 'Log*', 'Console.Write' or '*Exception.ctor'. Repeatable."},
    {"--ignore-noise", NULL, NULL, take_number, FIELD(ignored.ignores_noise), NUMBERS(TRUE),
     "Leave out logging calls, exception messages and ConfigureAwait."},
    {"--reporter", "-r", "json|html", take_reporter, 0, NULL, "Also write this report. Repeatable."},
    {"--output", "-O", "FOLDER", take_text, FIELD(output), NULL,
     "Write reports to FOLDER/reports. By default, .allele."},
    {"--concurrency", "-c", "N", take_concurrency, 0, NULL,
     "How many cores to keep busy; by default, all. With 1, only one test runs at a time."},
    {"--isolation", NULL, "clone|warm|process", take_choice, FIELD(isolation),
     NUMBERS(ISOLATION_CLONE, ISOLATION_WARM, ISOLATION_PROCESS),
     "Try each mutant in a clone (the default), in a lasting process where that is safe, or in a new one."},
    {"--confinement", NULL, "on|off", take_choice, FIELD(confines), NUMBERS(TRUE, FALSE),
     "Let mutants write only where the unmutated tests do (the default), or anywhere."},
    {"--skip-failing-tests", NULL, NULL, take_number, FIELD(skips_failing_tests), NUMBERS(TRUE),
     "Leave out the tests that fail with no mutant on, instead of stopping."},
    {"--coverage-analysis", NULL, "perTest|off", take_choice, FIELD(uses_coverage), NUMBERS(TRUE, FALSE),
     "Run the tests that reach a mutant (the default), or the whole suite."},
    {"--verify", NULL, "N", take_verify_count, 0, NULL,
     "Then check N random verdicts by a text edit and 'dotnet test', in a copy of the repository."},
    {"--timings", NULL, NULL, take_number, FIELD(shows_timings), NUMBERS(TRUE),
     "Print the seconds that each phase took."},
    {"--version", NULL, NULL, take_number, FIELD(command), NUMBERS(COMMAND_VERSION), "Print the version."},
    {"--help", "-h", NULL, take_number, FIELD(command), NUMBERS(COMMAND_HELP), "Print this help."},
};

static const struct {
    const char *name, *help;
} commands[] = {
    [COMMAND_RUN] = {"run", "Try every mutant, and show those that the tests miss."},
    [COMMAND_LIST] = {"list", "Print the mutants, and run no test."},
    [COMMAND_OPERATORS] = {"operators", "Print what each operator changes."},
};

static gboolean take_command(Options *self, const char *name, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i].name)) {
            self->command = (Command)i;
            return TRUE;
        }
    }
    return fail(error, EXIT_USAGE, "There is no command '%s'. Try 'allele run', or 'allele --help'.", name);
}

static const Flag *find_flag(const char *name) {
    for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS(flags); flag++)
        if (g_str_equal(name, flag->name) || g_strcmp0(name, flag->short_name) == 0)
            return flag;
    return NULL;
}

// Takes one flag, as `--name value` or `--name=value`, and moves past it.
static gboolean take_flag(Options *self, char *const **arguments, GError **error) {
    const char *argument = *(*arguments)++;
    g_autofree char *name = g_strndup(argument, strcspn(argument, "="));
    const char *value = argument[strlen(name)] ? argument + strlen(name) + 1 : NULL;
    const Flag *flag = find_flag(name);
    if (!flag && *argument != '-')
        return fail(error, EXIT_USAGE,
                    "'%s' follows no flag. Name a project with --test-project, and put quotes around "
                    "a glob.",
                    argument);
    if (!flag)
        return fail(error, EXIT_USAGE, "There is no flag %s. 'allele --help' lists them.", name);
    if (!flag->value && value)
        return fail(error, EXIT_USAGE, "%s takes no value. Leave out '=%s'.", flag->name, value);
    if (flag->value && !value && **arguments && !g_str_has_prefix(**arguments, "--") && !find_flag(**arguments))
        value = *(*arguments)++;
    if (flag->value && (!value || !*value))
        return fail(error, EXIT_USAGE, "%s needs a value. Write %s %s.", flag->name, flag->name, flag->value);
    return flag->take(self, flag, value, error);
}

Options *options_parse(char *const *arguments, GError **error) {
    g_autoptr(Options) self = g_new(Options, 1);
    *self = (Options){
        .command = COMMAND_HELP,
        .entry = ".",
        .mutate = g_ptr_array_new(),
        .level = LEVEL_STANDARD,
        .ignored = {g_ptr_array_new(), g_ptr_array_new(), FALSE},
        .reporters = g_ptr_array_new(),
        .concurrency = g_get_num_processors(),
        .uses_coverage = TRUE,
        .confines = TRUE,
    };
    gboolean has_command = *arguments && **arguments != '-';
    const char *first = *arguments;
    if (has_command && !take_command(self, *arguments++, error))
        return NULL;
    gboolean wants_help = !first;
    // Without a command, a plain word is most likely the command, given too late.
    while (*arguments && (has_command || **arguments == '-')) {
        wants_help |= g_str_equal(*arguments, "--help") || g_str_equal(*arguments, "-h");
        if (!take_flag(self, &arguments, error))
            return NULL;
    }
    if (self->command == COMMAND_HELP && !wants_help) {
        fail(error, EXIT_USAGE, "The command must come first. Try 'allele run %s ...'.", first);
        return NULL;
    }
    return g_steal_pointer(&self);
}

void options_free(Options *self) {
    g_ptr_array_unref(self->mutate);
    g_ptr_array_unref(self->ignored.methods);
    g_ptr_array_unref(self->ignored.mutations);
    g_ptr_array_unref(self->reporters);
    g_free(self);
}

char *options_help(void) {
    GString *help = g_string_new("allele makes small faults in a C# program, and shows which ones the tests miss.\n"
                                 "Run it where 'dotnet test' runs: in the folder of a test project or a solution.\n\n"
                                 "Usage: allele COMMAND [FLAGS]\n\nCommands:\n");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(help, "  %-11s%s\n", commands[i].name, commands[i].help);
    g_string_append(help, "\nFlags:\n");
    for (const Flag *flag = flags; flag < flags + G_N_ELEMENTS(flags); flag++)
        g_string_append_printf(help, "  %s%s%s%s%s\n      %s\n", flag->short_name ? flag->short_name : "",
                               flag->short_name ? ", " : "", flag->name, flag->value ? " " : "",
                               flag->value ? flag->value : "", flag->help);
    g_string_append(help, "\nExit codes:\n");
#define X(name, code, meaning) g_string_append_printf(help, "  %-4d%s\n", code, meaning);
    EXIT_CODES(X)
#undef X
    return g_string_free(help, FALSE);
}
