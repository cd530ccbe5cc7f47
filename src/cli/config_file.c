#include "cli/config_file.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/spelling.h"
#include "base/words.h"
#include "cli/command_table.h"
#include "cli/option_table.h"
#include "config/document.h"
#include "setup/text_file.h"

#define STRYKER_SECTION "stryker-config"

static const char *const usual_names[] = {"allele.json", STRYKER_SECTION ".json", STRYKER_SECTION ".yml",
                                          STRYKER_SECTION ".yaml"};

typedef struct {
    Options *options;
    const Document *document;
    GHashTable *overridden; // the rows that the command line set
} Loader;

static const Option *find_key(const char *key) {
    return *key == '-' ? NULL : option_table_find(key);
}

static gboolean is_section(const char *name) {
    gsize length = strlen(name);
    FOR_OPTIONS(option)
        if (option->key && g_ascii_strncasecmp(option->key, name, length) == 0 && option->key[length] == '.')
            return TRUE;
    return FALSE;
}

// Only names of the same section are compared, without that section's name, which would make any two look alike.
static gboolean refuse_key(const char *key, GError **error) {
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    const char *dot = strchr(key, '.');
    gsize shared = dot ? (gsize)(dot + 1 - key) : 0;
    Spelling spelling = {.word = key + shared};
    const char *meant = NULL;
    FOR_OPTIONS(option) {
        if (!option->key || g_ascii_strncasecmp(option->key, key, shared) != 0)
            continue;
        const char *name = option->key + shared;
        spelling_consider(&spelling, name);
        spelling_consider(&spelling, g_string_chunk_insert_len(names, name, (gssize)strcspn(name, ".")));
        if (option->flag && g_str_equal(option->flag + strlen("--"), key))
            meant = name;
    }
    if (meant || spelling.nearest)
        return fail(error, EXIT_USAGE, "There is no key '%s'. Did you mean '%.*s%s'?", key, (int)shared, key,
                    meant ? meant : spelling.nearest);
    return fail(error, EXIT_USAGE, "There is no key '%.80s'. 'allele options' lists them.", key);
}

static gboolean applies(const Loader *self, const Option *option) {
    const Command *command = self->options->command;
    return !g_hash_table_contains(self->overridden, option) && command_takes(command, option) &&
           !(command->unread_keys && words_have(command->unread_keys, option->key, strlen(option->key)));
}

// Errors name the key, not the flag.
static gboolean set(const Loader *self, const Option *option, const char *value, GError **error) {
    Option by_key = *option;
    by_key.flag = NULL;
    option_record(option, self->options, value);
    return option_take(&by_key, self->options, value, error);
}

static gboolean take_truth(const Loader *self, const Option *option, const char *text, GError **error) {
    g_autofree char *word = g_ascii_strdown(text, -1);
    gboolean is_true = words_have("true yes on", word, strlen(word));
    if (!is_true && !words_have("false no off", word, strlen(word)))
        return fail(error, EXIT_USAGE, "%s does not take '%s'. Give true or false.", option->key, text);
    return set(self, option, is_true ? "true" : "false", error);
}

static gboolean take_scalar(const Loader *self, const Option *option, json_object *value, GError **error) {
    if (json_object_is_type(value, json_type_object) || json_object_is_type(value, json_type_array))
        return fail(error, EXIT_USAGE, "%s takes %s.", option->key,
                    option->kind == TAKES_LIST ? "a list of texts" : "one value, not a list or an object");
    // Stryker.NET's `init` writes null or "" for what is not set.
    g_autofree char *text = g_strdup(value ? json_object_get_string(value) : "");
    if (!*g_strstrip(text))
        return TRUE;
    if (option->kind == TAKES_NOTHING)
        return take_truth(self, option, text, error);
    return set(self, option, option_takes_path(option) ? g_strdelimit(text, "\\", '/') : text, error);
}

static gboolean take_value(const Loader *self, const Option *option, json_object *value, GError **error) {
    if (option->kind != TAKES_LIST || !json_object_is_type(value, json_type_array))
        return take_scalar(self, option, value, error);
    for (gsize i = 0; i < json_object_array_length(value); i++)
        if (!take_scalar(self, option, json_object_array_get_idx(value, i), error))
            return FALSE;
    return TRUE;
}

static gboolean take_key(const Loader *self, const char *key, json_object *value, GError **error) {
    const Option *option = find_key(key);
    if (!option && is_section(key))
        return !value || fail(error, EXIT_USAGE, "%s takes an object. 'allele options' lists its keys.", key);
    if (!option)
        return refuse_key(key, error);
    return !applies(self, option) || take_value(self, option, value, error);
}

static gboolean locate(const Loader *self, const json_object *parent, const char *name, GError **error) {
    g_prefix_error(error, "%s:%u: ", self->options->config_file, document_line(self->document, parent, name));
    return FALSE;
}

static gboolean take_section(const Loader *self, const char *section, json_object *members, GError **error) {
    // A section that can be switched off is on unless it says otherwise.
    g_autofree char *switch_key = g_strconcat(section, ".enabled", NULL);
    const Option *enabled = find_key(switch_key);
    if (enabled && applies(self, enabled) && !json_member(members, "enabled") && !set(self, enabled, "true", error))
        return FALSE;
    json_object_object_foreach(members, name, value) {
        g_autofree char *key = g_strconcat(section, ".", name, NULL);
        if (!take_key(self, key, value, error))
            return locate(self, members, name, error);
    }
    return TRUE;
}

static gboolean take_settings(const Loader *self, json_object *settings, GError **error) {
    json_object_object_foreach(settings, name, value) {
        if (is_section(name) && json_object_is_type(value, json_type_object)) {
            if (!take_section(self, name, value, error))
                return FALSE;
        } else if (!g_str_equal(name, "$schema") && !take_key(self, name, value, error)) {
            return locate(self, settings, name, error);
        }
    }
    return TRUE;
}

// Stryker.NET writes an HTML report unless told otherwise, and its users' CI steps pick that up.
static gboolean take_stryker_settings(const Loader *self, json_object *section, GError **error) {
    const Option *reporters = find_key("reporters");
    return take_settings(self, section, error) &&
           (json_member(section, "reporters") || !applies(self, reporters) || set(self, reporters, "html", error));
}

static gboolean take_document(const Loader *self, GError **error) {
    json_object *root = self->document->root, *section = json_member(root, STRYKER_SECTION);
    g_autofree char *name = g_path_get_basename(self->options->config_file);
    if (json_object_is_type(section, json_type_object))
        return take_stryker_settings(self, section, error);
    if (section || g_str_has_prefix(name, STRYKER_SECTION))
        return fail(error, EXIT_USAGE, "%s:1: The settings must be in an object named '" STRYKER_SECTION "'.",
                    self->options->config_file);
    if (root && !json_object_is_type(root, json_type_object))
        return fail(error, EXIT_USAGE, "%s:1: The file must hold one object, with a key for each setting.",
                    self->options->config_file);
    return !root || take_settings(self, root, error);
}

gboolean config_file_apply(Options *options, const char *folder, GError **error) {
    if (!command_takes(options->command, option_table_find("--config-file")))
        return TRUE;
    for (gsize i = 0; !options->config_file && i < G_N_ELEMENTS(usual_names); i++) {
        g_autofree char *path = g_build_filename(folder, usual_names[i], NULL);
        // In `allele config > allele.json`, the shell has already made that file.
        GStatBuf status;
        if (g_stat(path, &status) == 0 && status.st_size > 0)
            options->config_file = options_keep(options, path);
    }
    if (!options->config_file)
        return TRUE;
    g_autoptr(Document) document = document_load(options->config_file, error);
    g_autoptr(GHashTable) overridden = g_hash_table_new(NULL, NULL);
    FOR_OPTIONS(option)
        if (g_hash_table_contains(options->given, option))
            g_hash_table_add(overridden, (gpointer)option);
    return document && take_document(&(Loader){options, document, overridden}, error);
}
