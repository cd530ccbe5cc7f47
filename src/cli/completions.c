// All three scripts ask the same question: which words may follow the line so far? The answers are rows of a glob for
// that line and the words. The first row that matches counts, and one without words offers file names.
#include "cli/completions.h"

#include <string.h>

#include "base/error.h"
#include "cli/command_table.h"
#include "cli/option_table.h"

typedef struct {
    const char *name;
    const char *head, *before_glob, *before_words, *after_words, *tail;
    gboolean quotes_globs;
} Shell;

static const Shell shells[] = {
    {"bash",
     "_allele() {\n"
     "    local words word=${COMP_WORDS[COMP_CWORD]} line=\"${COMP_WORDS[*]:1:COMP_CWORD-1}\"\n"
     "    [[ $word == [=:] ]] && word=\n"
     "    case \"${line% [=:]} \" in\n",
     "    ", ") words='", "' ;;\n",
     "    esac\n"
     "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
     "}\n"
     "complete -o default -F _allele allele\n",
     FALSE},
    {"zsh",
     "#compdef allele\n"
     "_allele() {\n"
     "    local offers\n"
     "    case \"${words[2,CURRENT-1]} \" in\n",
     "    ", ") offers='", "' ;;\n",
     "    esac\n"
     "    compadd -- ${=offers} || _files\n"
     "}\n"
     "if [[ $funcstack[1] == _allele ]]; then _allele; else compdef _allele allele; fi\n",
     FALSE},
    {"fish",
     "function __allele_words\n"
     "    set -l line (commandline -opc)\n"
     "    switch \"$line[2..] \"\n",
     "    case ", "\n        string split -n ' ' -- '", "'; or __fish_complete_path (commandline -ct)\n",
     "    end\n"
     "end\n"
     "complete -c allele -f -a '(__allele_words)'\n",
     TRUE},
};

typedef struct {
    const Shell *shell;
    GString *text;
} Script;

static void append_row(const Script *self, const char *glob, const char *words) {
    g_autoptr(GString) escaped = g_string_new(glob);
    if (self->shell->quotes_globs)
        g_string_append_c(g_string_prepend_c(escaped, '\''), '\'');
    else
        g_string_replace(escaped, " ", "\\ ", 0);
    g_string_append_printf(self->text, "%s%s%s%s%s", self->shell->before_glob, escaped->str, self->shell->before_words,
                           words, self->shell->after_words);
}

static char *choices_in(const char *form) {
    return g_strdelimit(g_strdup(form && strchr(form, '|') ? form : ""), "|", ' ');
}

static void append_values(const Script *self, const Option *option, const char *flag) {
    if (!flag || option->kind == TAKES_NOTHING || option->support != OPTION_WORKS)
        return;
    g_autofree char *glob = g_strdup_printf("* %s ", flag);
    g_autofree char *choices = choices_in(option->value);
    append_row(self, glob, choices);
}

static void append_flags(const Script *self, const Command *command) {
    g_autofree char *choices = choices_in(command->arguments);
    g_autoptr(GString) words = g_string_new(choices);
    FOR_OPTIONS(option)
        if (option->flag && option->support == OPTION_WORKS && command_takes(command, option))
            g_string_append_printf(words, " %s", option->flag);
    g_autofree char *glob = g_strconcat(command->name, " *", NULL);
    append_row(self, glob, g_strchug(g_string_append(words, " --help")->str));
}

// The first word of each command whose name goes on from `start`.
static void append_commands(const Script *self, const char *start) {
    g_autoptr(GString) words = g_string_new(" ");
    FOR_COMMANDS(command) {
        if (!g_str_has_prefix(command->name, start))
            continue;
        const char *rest = command->name + strlen(start);
        g_autofree char *word = g_strdup_printf(" %.*s ", (int)strcspn(rest, " "), rest);
        if (!strstr(words->str, word))
            g_string_append(words, word + 1);
    }
    append_row(self, *start ? start : " ", g_strstrip(words->str));
}

static char *script_for(const Shell *shell) {
    Script self = {shell, g_string_new(shell->head)};
    append_commands(&self, "");
    g_autofree char *last_start = NULL;
    FOR_COMMANDS(command) {
        const char *space = strchr(command->name, ' ');
        if (space && !(last_start && g_str_has_prefix(command->name, last_start))) {
            g_free(last_start);
            last_start = g_strndup(command->name, (gsize)(space + 1 - command->name));
            append_commands(&self, last_start);
        }
    }
    FOR_OPTIONS(option) {
        append_values(&self, option, option->flag);
        append_values(&self, option, option->short_flag);
    }
    FOR_COMMANDS(command)
        append_flags(&self, command);
    return g_string_free(g_string_append(self.text, shell->tail), FALSE);
}

char *completions_for(const char *shell, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(shells); i++)
        if (g_str_equal(shells[i].name, shell))
            return script_for(&shells[i]);
    fail(error, EXIT_USAGE, "There are no completions for '%s'. Give one of: bash, zsh, fish.", shell);
    return NULL;
}
