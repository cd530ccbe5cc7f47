// Every command. Parsing, help, the reference and completions all read this table.
#pragma once

#include "cli/job.h"
#include "cli/option.h"

struct Command {
    const char *name;      // one word or two
    const char *arguments; // NULL for none, "ID" for one, "[ID]" for at most one, "FILE..." for one or more
    const char *tags;      // see Option.tags; "*" takes all that a configuration file can hold
    const char *help;
    // One of the two. The first gets the user's projects built and planned.
    gboolean (*work)(Job *job, GError **error);
    gboolean (*act)(const Options *options, Console *console, GError **error);
    const char *unread_keys; // those that it takes as flags, but not from the configuration file
    gboolean reads_config_later;
};

// Ends with a row whose name is NULL.
extern const Command command_table[];

#define FOR_COMMANDS(command) for (const Command *(command) = command_table; (command)->name; (command)++)

// NULL if there is none of that name.
const Command *command_find(const char *name);

gboolean command_takes(const Command *self, const Option *option);

// Its name and arguments. The caller frees it.
char *command_usage(const Command *self);
