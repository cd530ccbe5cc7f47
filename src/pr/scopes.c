#include "pr/scopes.h"

#include "pr/inner_path.h"

static void pr_scope_free(PrScope *self) {
    g_ptr_array_unref(self->test_projects);
    g_ptr_array_unref(self->test_roots);
    g_ptr_array_unref(self->trigger_roots);
    g_ptr_array_unref(self->priority_files);
    g_ptr_array_unref(self->foreign_roots);
    g_free(self);
}

Scopes *scopes_new(void) {
    Scopes *self = g_new(Scopes, 1);
    *self = (Scopes){
        .limits = {.most_scopes = 2, .most_files = 5, .timeout_minutes = 10, .most_parallel = 2},
        .flags = g_ptr_array_new(),
        .scopes = g_ptr_array_new_with_free_func((GDestroyNotify)pr_scope_free),
        .texts = g_string_chunk_new(1024),
    };
    return self;
}

void scopes_free(Scopes *self) {
    g_ptr_array_unref(self->flags);
    g_ptr_array_unref(self->scopes);
    g_string_chunk_free(self->texts);
    g_free(self);
}

PrScope *scopes_add(Scopes *self, const char *name) {
    PrScope *scope = g_new(PrScope, 1);
    *scope = (PrScope){
        .name = scopes_keep(self, name),
        .test_projects = g_ptr_array_new(),
        .test_roots = g_ptr_array_new(),
        .trigger_roots = g_ptr_array_new(),
        .priority_files = g_ptr_array_new(),
        .foreign_roots = g_ptr_array_new(),
    };
    g_ptr_array_add(self->scopes, scope);
    return scope;
}

const PrScope *scopes_find(const Scopes *self, const char *name) {
    for (guint i = 0; i < self->scopes->len; i++)
        if (g_ascii_strcasecmp(((const PrScope *)self->scopes->pdata[i])->name, name) == 0)
            return self->scopes->pdata[i];
    return NULL;
}

char *scopes_keep(Scopes *self, const char *text) {
    return g_string_chunk_insert(self->texts, text);
}

gboolean pr_scope_has_source(const PrScope *self, const char *path) {
    return inner_path_below(path, self->source_root) && !inner_path_is_below_any(path, self->foreign_roots);
}

gboolean pr_scope_name_is_valid(const char *name) {
    return g_utf8_validate(name, -1, NULL) &&
           g_regex_match_simple("^(?!\\.\\.?\\z|none\\z)[^/\\\\\\p{Cc}]{1,100}\\z", name, 0, 0);
}
