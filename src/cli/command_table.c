// A new command is a row here and a function in commands.h. The tags that commands share are "projects", "mutants",
// "tests" and "reports"; for a flag of its own, give the command and the flag one more.
#include "cli/command_table.h"

#include "base/words.h"
#include "cli/commands.h"

const Command command_table[] = {
    {"run", NULL, "run projects mutants tests reports", "Try every mutant, and show those that the tests miss.",
     .work = command_run},
    {"list", NULL, "list projects mutants tests reports", "Print the mutants, and run no test.", .work = command_list},
    {"merge", "REPORT...", "reports", "Join the JSON reports of all the shards of a run.", .act = command_merge},

    {"operators", NULL, "", "Print what each operator changes.", .act = command_operators},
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
    return words_meet(self->tags, option->tags);
}
