// One option: its names, what it takes, and where in Options the value goes.
#pragma once

#include "cli/options.h"

// Each with the type of its field.
typedef enum {
    TAKES_NOTHING, // gboolean
    TAKES_TEXT,    // const char *
    TAKES_NUMBER,  // guint, from `least` to `most`
    TAKES_DECIMAL, // gdouble, above `least` and up to `most`
    TAKES_CHOICE,  // an enum or int, from `numbers`
    TAKES_LIST,    // GPtrArray * of strings; the flag is repeatable
} OptionKind;

// Of an option that Stryker.NET has. Unless it works, it has no field, and its help says why or what to use.
typedef enum { OPTION_WORKS, OPTION_NEEDLESS, OPTION_REFUSED } OptionSupport;

typedef struct Option Option;

struct Option {
    const char *flag, *short_flag; // either may be NULL
    const char *key;               // in a configuration file, with dots between levels; may be NULL
    const char *tags;              // a command takes the flag if one of these words is among its own tags
    OptionKind kind;
    const char *value; // its name in the help, or its choices between '|'. FILE and FOLDER are paths
    gsize field;       // the offset in Options
    const char *help;

    const char *initial; // the default, as a user would write it
    const char *bare;    // makes the value optional: the flag alone means this. TAKES_NOTHING then drops a value
    const int *numbers;  // one for each choice
    guint least, most;
    OptionSupport support;
    // Takes the place of option_store, which it may call. `value` lasts as long as the options.
    gboolean (*take)(const Option *self, Options *options, const char *value, GError **error);
};

// A flag that takes nothing is given "true" or "false".
gboolean option_take(const Option *self, Options *options, const char *value, GError **error);

// Notes in `given` that the user set it.
void option_record(const Option *self, Options *options, const char *value);

// Puts the value in the field, as the kind says.
gboolean option_store(const Option *self, Options *options, const char *value, GError **error);

// Fails, and lists the choices.
gboolean option_refuse_choice(const Option *self, const char *value, GError **error);

gboolean option_has_choices(const Option *self);

gboolean option_takes_path(const Option *self);

// Such as "-c, --concurrency N", or NULL if it has no flag. The caller frees it.
char *option_flags(const Option *self);

// The place of `value` among the choices, or -1. Ignores letter case.
int option_find_choice(const Option *self, const char *value);

// The flag, or else the key.
const char *option_name(const Option *self);

GPtrArray **option_list(const Option *self, Options *options);
