#include "cli/command_line.h"

#include <string.h>

#include "base/error.h"
#include "base/spelling.h"
#include "cli/command_table.h"
#include "cli/option_table.h"

typedef struct {
    Options *options;
    char *const *next;
} Parser;

static gboolean asks_for_help(char *const *words) {
    for (; *words && !g_str_equal(*words, "--"); words++)
        if (g_str_equal(*words, "--help") || g_str_equal(*words, "-h"))
            return TRUE;
    return FALSE;
}

static void add_argument(Parser *self) {
    g_ptr_array_add(self->options->arguments, (gpointer)options_keep(self->options, *self->next++));
}

static gboolean refuse_command(const char *word, GError **error) {
    if (*word == '-')
        return fail(error, EXIT_USAGE, "The command must come first. Try 'allele run %s ...'.", word);
    if (g_str_equal(word, "init"))
        return fail(
            error, EXIT_USAGE,
            "allele needs no configuration. To keep flags in a file, write 'allele config FLAGS > allele.json'.");
    g_autofree char *start = g_strconcat(word, " ", NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    Spelling spelling = {.word = word};
    FOR_COMMANDS(command) {
        spelling_consider(&spelling, command->name);
        if (g_str_has_prefix(command->name, start))
            g_string_append_printf(names, "%s'%s'", names->len ? ", " : "", command->name);
    }
    if (names->len)
        return fail(error, EXIT_USAGE, "'%s' is half a command. Give one of: %s.", word, names->str);
    if (spelling.nearest)
        return fail(error, EXIT_USAGE, "There is no command '%s'. Did you mean '%s'?", word, spelling.nearest);
    return fail(error, EXIT_USAGE, "There is no command '%s'. Try 'allele run', or 'allele --help'.", word);
}

static gboolean take_command(Parser *self, GError **error) {
    const char *first = *self->next++;
    g_autofree char *two_words = g_strconcat(first, " ", *self->next, NULL);
    if ((self->options->command = command_find(two_words)))
        self->next++;
    else
        self->options->command = command_find(g_str_equal(first, "--version") ? "version" : first);
    return self->options->command || refuse_command(first, error);
}

// Two commands may each have a flag of one name, so the command's own comes first.
static const Option *find_flag(const Parser *self, const char *name) {
    const Option *found = NULL;
    FOR_OPTIONS(option)
        if ((g_strcmp0(name, option->flag) == 0 || g_strcmp0(name, option->short_flag) == 0) &&
            (!found || command_takes(self->options->command, option)))
            found = option;
    return found;
}

static gboolean is_value_next(const Parser *self, const Option *option) {
    const char *word = *self->next;
    if (!word || g_str_has_prefix(word, "--") || find_flag(self, word))
        return FALSE;
    return !option->bare || !option_has_choices(option) || option_find_choice(option, word) >= 0;
}

static gboolean refuse_flag(const Command *command, const char *name, GError **error) {
    Spelling spelling = {.word = name};
    FOR_OPTIONS(option)
        if (option->flag && command_takes(command, option))
            spelling_consider(&spelling, option->flag);
    if (spelling.nearest)
        return fail(error, EXIT_USAGE, "There is no flag %s. Did you mean %s?", name, spelling.nearest);
    return fail(error, EXIT_USAGE, "There is no flag %s. 'allele %s --help' lists them.", name, command->name);
}

// Takes `--name value`, `--name=value` or `--name:value`.
static gboolean take_flag(Parser *self, GError **error) {
    const char *word = *self->next++, *command = self->options->command->name;
    g_autofree char *name = g_strndup(word, strcspn(word, "=:"));
    const char *rest = word + strlen(name), *value = *rest ? rest + 1 : NULL;
    const Option *option = find_flag(self, name);
    if (!option)
        return refuse_flag(self->options->command, name, error);
    if (!command_takes(self->options->command, option))
        return fail(error, EXIT_USAGE, "'allele %s' does not take %s. 'allele %s --help' lists its flags.", command,
                    name, command);
    if (option->kind == TAKES_NOTHING && value && !option->bare)
        return fail(error, EXIT_USAGE, "%s takes no value. Leave out '%s'.", option->flag, rest);
    if (option->kind == TAKES_NOTHING)
        value = "true";
    else if (!value && is_value_next(self, option))
        value = *self->next++;
    else if (!value)
        value = option->bare;
    if (!value || (!*value && value != option->bare))
        return fail(error, EXIT_USAGE, "%s needs a value. Write %s %s.", option->flag, option->flag, option->value);
    option_record(option, self->options, value);
    return option_take(option, self->options, value, error);
}

static gboolean check_arguments(const Options *options, GError **error) {
    const Command *command = options->command;
    const char *form = command->arguments;
    guint most = !form ? 0 : strstr(form, "...") ? G_MAXUINT : 1;
    if (form && *form != '[' && options->arguments->len == 0)
        return fail(error, EXIT_USAGE, "Something is missing. Write 'allele %s %s'.", command->name, form);
    if (options->arguments->len <= most)
        return TRUE;
    const char *extra = options->arguments->pdata[most];
    if (form)
        return fail(error, EXIT_USAGE, "'%s' is one word too many. Write 'allele %s %s'.", extra, command->name, form);
    return fail(error, EXIT_USAGE,
                "'%s' follows no flag. Name a project with --test-project, and put quotes around a glob.", extra);
}

static gboolean parse(Parser *self, GError **error) {
    if (!*self->next || asks_for_help(self->next)) {
        self->options->command = command_find("help");
        // What follows a command of one word is its argument, not a part of the topic.
        for (gboolean is_whole = FALSE; !is_whole && *self->next && **self->next != '-'; add_argument(self))
            is_whole = self->options->arguments->len > 0 || command_find(*self->next);
        return TRUE;
    }
    if (!take_command(self, error))
        return FALSE;
    for (gboolean has_flags = TRUE; *self->next;) {
        if (has_flags && g_str_equal(*self->next, "--")) {
            has_flags = FALSE;
            self->next++;
        } else if (!has_flags || **self->next != '-') {
            add_argument(self);
        } else if (!take_flag(self, error)) {
            return FALSE;
        }
    }
    return check_arguments(self->options, error);
}

Options *command_line_parse(char *const *words, GError **error) {
    g_autoptr(Options) options = options_new();
    options->words = words;
    return parse(&(Parser){options, words}, error) ? g_steal_pointer(&options) : NULL;
}
