// A new command is a row here and a function in commands.h. The tags that commands share are "projects", "mutants",
// "tests" and "reports"; for a flag of its own, give the command and the flag one more.
#include "cli/command_table.h"

#include "base/words.h"
#include "cli/commands.h"

const Command command_table[] = {
    {"run", NULL, "run projects mutants tests reports", "Try every mutant, and show those that the tests miss.",
     .work = command_run},
    {"list", NULL, "list projects mutants tests reports", "Print the mutants, and run no test.", .work = command_list,
     .unread_keys = "reporters"},
    {"report", NULL, "reports", "Render the latest run from the store, with no build.", .act = command_report,
     .unread_keys = "reporters"},
    {"show", "ID", "show", "Print a mutant's diff, its tests, and what a test would have to check.",
     .act = command_show},
    {"apply", "[ID]", "apply", "Paste a mutant into the source, or undo that.", .act = command_apply},
    {"scan", NULL, "scan projects", "Show the mutants that no test reaches or checks, and run no test.",
     .work = command_scan, .unread_keys = "reporters"},
    {"serve stdio", "[-- FLAG...]", "projects mutants tests", "Serve an editor on standard input and output.",
     .act = command_serve_stdio, .reads_config_later = TRUE},
    {"serve socket", "[-- FLAG...]", "socket projects mutants tests", "Serve an editor on a TCP port.",
     .act = command_serve_socket, .reads_config_later = TRUE},
    {"merge", "REPORT...", "reports", "Join the JSON reports of all the shards of a run.", .act = command_merge},
    {"pr plan", NULL, "pr-plan", "Choose the scopes and files that fit a pull request's budget.",
     .act = command_pr_plan},
    {"pr run", NULL, "pr-run", "Try the mutants of one scope.", .act = command_pr_run},
    {"pr publish", NULL, "pr-publish", "Publish a scope's check on GitHub, or the comment for all scopes.",
     .act = command_pr_publish},

    {"config", NULL, "*", "Check the configuration, and print it in the form of allele.json.", .act = command_config},
    {"schema", NULL, "", "Print the JSON schema of allele.json.", .act = command_schema},
    {"options", NULL, "", "Print every command, flag and key.", .act = command_options},
    {"completions", "bash|zsh|fish", "", "Print the script that completes allele's words in a shell.",
     .act = command_completions},
    {"operators", NULL, "", "Print what each operator changes.", .act = command_operators},
    {"scan-helper", NULL, "", "Scan for the package Allele.Analyzers, which starts this by itself.",
     .act = command_scan_helper},
    {"version", NULL, "", "Print the version. So does 'allele --version'.", .act = command_version},
    {"help", "[COMMAND...]", "", "Print this help, or a command's flags.", .act = command_help},
    {0},
};

const Command *command_find(const char *name) {
    FOR_COMMANDS(command)
        if (g_str_equal(command->name, name))
            return command;
    return NULL;
}

gboolean command_takes(const Command *self, const Option *option) {
    if (g_str_equal(self->tags, "*"))
        return option->key || g_strcmp0(option->flag, "--config-file") == 0;
    return words_meet(self->tags, option->tags);
}

char *command_usage(const Command *self) {
    return g_strjoin(" ", self->name, self->arguments, NULL);
}
