#include "pr/scopes_file.h"

#include "base/error.h"
#include "base/spelling.h"
#include "config/document.h"
#include "platform/files.h"
#include "pr/inner_path.h"
#include "setup/text_file.h"

// GitHub allows a matrix 256 jobs.
enum { MOST_IN_MATRIX = 256, MOST_FILES = 1000, MOST_MINUTES = 7200 };

// It keeps the first fault and reads on, so that each step need not check.
typedef struct {
    Scopes *scopes;
    const Document *document;
    char *fault;
} Parser;

static void refuse(Parser *self, json_object *object, const char *key, const char *problem) {
    // A key that is missing has no line, so the first key of its object lends one.
    const char *placed = key;
    if (json_object_is_type(object, json_type_object) && !json_object_object_get_ex(object, key, NULL) &&
        json_object_object_length(object) > 0) {
        struct json_object_iterator first = json_object_iter_begin(object);
        placed = json_object_iter_peek_name(&first);
    }
    if (!self->fault)
        self->fault = g_strdup_printf("%u: '%.80s' %s", document_line(self->document, object, placed), key, problem);
}

// NULL if it is absent or null.
static json_object *typed(Parser *self, json_object *object, const char *key, json_type type, const char *problem) {
    json_object *value = json_member(object, key);
    if (!value || json_object_is_type(value, type))
        return value;
    refuse(self, object, key, problem);
    return NULL;
}

static void check_keys(Parser *self, json_object *object, const char *keys) {
    if (!json_object_is_type(object, json_type_object))
        return;
    g_auto(GStrv) known = g_strsplit(keys, ", ", -1);
    json_object_iter member;
    json_object_object_foreachC(object, member) {
        Spelling spelling = {.word = member.key};
        for (char **key = known; *key; key++)
            spelling_consider(&spelling, *key);
        if (*member.key == '$' || (spelling.nearest && g_ascii_strcasecmp(spelling.nearest, member.key) == 0))
            continue;
        g_autofree char *problem = spelling.nearest ? g_strdup_printf("is no key. Did you mean '%s'?", spelling.nearest)
                                                    : g_strdup_printf("is no key. Those here are: %s.", keys);
        refuse(self, object, member.key, problem);
    }
}

static json_object *object_at(Parser *self, json_object *object, const char *key, const char *keys) {
    json_object *member = typed(self, object, key, json_type_object, "must be an object.");
    check_keys(self, member, keys);
    return member;
}

static json_object *number_at(Parser *self, json_object *object, const char *key) {
    return typed(self, object, key, json_type_int, "must be a whole number.");
}

static const char *text_at(Parser *self, json_object *object, const char *key) {
    return json_object_get_string(typed(self, object, key, json_type_string, "must be a string."));
}

static const char *needed_text(Parser *self, json_object *object, const char *key) {
    const char *text = text_at(self, object, key);
    if (!text)
        refuse(self, object, key, "is missing from a scope.");
    return text ? text : "";
}

static GPtrArray *texts_at(Parser *self, json_object *object, const char *key) {
    static const char problem[] = "must be a list of strings.";
    json_object *list = typed(self, object, key, json_type_array, problem);
    GPtrArray *texts = g_ptr_array_new();
    for (gsize i = 0; i < json_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        if (json_object_is_type(item, json_type_string))
            g_ptr_array_add(texts, (gpointer)json_object_get_string(item));
        else
            refuse(self, object, key, problem);
    }
    return texts;
}

static void read_limit(Parser *self, json_object *object, const char *key, guint most, guint *limit) {
    g_autofree char *problem = g_strdup_printf("must be from 1 to %u.", most);
    json_object *value = number_at(self, object, key);
    if (value && (json_object_get_int64(value) < 1 || json_object_get_int64(value) > most))
        refuse(self, object, key, problem);
    else if (value)
        *limit = (guint)json_object_get_int64(value);
}

static void read_limits(Parser *self, json_object *root) {
    PrLimits *limits = &self->scopes->limits;
    json_object *object =
        object_at(self, root, "limits", "maxScopesPerPullRequest, maxFilesPerScope, timeoutMinutes, maxParallel");
    read_limit(self, object, "maxScopesPerPullRequest", MOST_IN_MATRIX, &limits->most_scopes);
    read_limit(self, object, "maxFilesPerScope", MOST_FILES, &limits->most_files);
    read_limit(self, object, "timeoutMinutes", MOST_MINUTES, &limits->timeout_minutes);
    read_limit(self, object, "maxParallel", MOST_IN_MATRIX, &limits->most_parallel);
}

// Its row in the option table will check the value.
static void add_flag(Parser *self, const char *flag, const char *value) {
    g_autofree char *word = value ? g_strconcat(flag, "=", value, NULL) : NULL;
    if (word)
        g_ptr_array_add(self->scopes->flags, scopes_keep(self->scopes, word));
}

static void read_defaults(Parser *self, json_object *root) {
    json_object *object =
        object_at(self, root, "defaults",
                  "testRunner, configuration, mutationLevel, coverageAnalysis, concurrency, reporters, thresholds");
    add_flag(self, "--test-runner", text_at(self, object, "testRunner"));
    add_flag(self, "--configuration", text_at(self, object, "configuration"));
    add_flag(self, "--mutation-level", text_at(self, object, "mutationLevel"));
    add_flag(self, "--coverage-analysis", text_at(self, object, "coverageAnalysis"));
    add_flag(self, "--concurrency", json_object_get_string(number_at(self, object, "concurrency")));
    g_autoptr(GPtrArray) reporters = texts_at(self, object, "reporters");
    for (guint i = 0; i < reporters->len; i++) {
        if (g_ascii_strcasecmp(reporters->pdata[i], "dashboard") == 0)
            refuse(self, object, "reporters", "has dashboard, but the run of a pull request is never uploaded.");
        add_flag(self, "--reporter", reporters->pdata[i]);
    }
    json_object *thresholds = object_at(self, object, "thresholds", "high, low, break");
    add_flag(self, "--threshold-high", json_object_get_string(number_at(self, thresholds, "high")));
    add_flag(self, "--threshold-low", json_object_get_string(number_at(self, thresholds, "low")));
    add_flag(self, "--break-at", json_object_get_string(number_at(self, thresholds, "break")));
}

static char *keep_path(Parser *self, json_object *object, const char *key, const char *path) {
    g_autofree char *tidy = inner_path_tidy(path);
    if (!tidy)
        refuse(self, object, key, "has a path that is absolute or leads outside. Give one from the repository's top.");
    return scopes_keep(self->scopes, tidy ? tidy : "");
}

static void read_paths(Parser *self, json_object *object, const char *key, GPtrArray *paths) {
    g_autoptr(GPtrArray) texts = texts_at(self, object, key);
    for (guint i = 0; i < texts->len; i++)
        g_ptr_array_add(paths, keep_path(self, object, key, texts->pdata[i]));
}

static void read_scope(Parser *self, json_object *object) {
    check_keys(self, object,
               "name, priority, project, workingDirectory, sourceRoot, testRoots, fullTriggerRoots, priorityFiles");
    const char *name = needed_text(self, object, "name");
    if (!pr_scope_name_is_valid(name))
        refuse(self, object, "name", "must suit a folder, have at most 100 characters, and not be 'none'.");
    if (scopes_find(self->scopes, name))
        refuse(self, object, "name", "is also that of an earlier scope.");
    PrScope *scope = scopes_add(self->scopes, name);
    scope->priority = json_object_get_int64(number_at(self, object, "priority"));
    scope->project = scopes_keep(self->scopes, needed_text(self, object, "project"));
    scope->working_folder = keep_path(self, object, "workingDirectory", needed_text(self, object, "workingDirectory"));
    scope->source_root = keep_path(self, object, "sourceRoot", needed_text(self, object, "sourceRoot"));
    read_paths(self, object, "testRoots", scope->test_roots);
    read_paths(self, object, "fullTriggerRoots", scope->trigger_roots);
    read_paths(self, object, "priorityFiles", scope->priority_files);
}

static void read_root(Parser *self, json_object *root) {
    check_keys(self, root, "limits, defaults, scopes");
    read_limits(self, root);
    read_defaults(self, root);
    json_object *scopes = json_member(root, "scopes");
    if (json_length(scopes) == 0)
        refuse(self, root, "scopes", "must be a list of at least one scope.");
    for (gsize i = 0; !self->fault && i < json_length(scopes); i++)
        read_scope(self, json_object_array_get_idx(scopes, i));
}

Scopes *scopes_file_read(const char *path, const char *top, GError **error) {
    g_autoptr(Document) document = document_load(path, error);
    if (!document)
        return NULL;
    g_autoptr(Scopes) scopes = scopes_new();
    Parser parser = {scopes, document, NULL};
    read_root(&parser, document->root);
    g_autofree char *fault = parser.fault;
    if (fault) {
        fail(error, EXIT_USAGE, "%s:%s", path, fault);
        return NULL;
    }
    g_autofree char *real = files_resolve(path);
    if (inner_path_below(real, top))
        scopes->origin = scopes_keep(scopes, inner_path_below(real, top));
    return g_steal_pointer(&scopes);
}
