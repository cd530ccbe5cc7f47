#include "pr/choice_text.h"

#include "pr/prose.h"

static void add_entry(json_object *entries, const char *scope, gboolean is_full, const GPtrArray *files) {
    json_object *entry = json_add_object(entries, NULL);
    json_set_text(entry, "scope", scope);
    json_set_text(entry, "mode", is_full ? "full" : "diff");
    json_set_texts(entry, "mutateFiles", files);
}

static json_object *matrix_of(const Choice *choice) {
    json_object *matrix = json_object_new_object();
    json_object *entries = json_add_array(matrix, "include");
    for (guint i = 0; i < choice->picks->len; i++) {
        const Pick *pick = &g_array_index(choice->picks, Pick, i);
        add_entry(entries, pick->scope->name, pick->is_full, pick->files);
    }
    // GitHub refuses an empty matrix.
    if (choice->picks->len == 0)
        add_entry(entries, "none", FALSE, &(GPtrArray){0});
    return matrix;
}

static GPtrArray *names_of(const Choice *choice) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < choice->picks->len; i++)
        g_ptr_array_add(names, (gpointer)g_array_index(choice->picks, Pick, i).scope->name);
    return names;
}

json_object *choice_json(const Choice *choice) {
    g_autoptr(GPtrArray) names = names_of(choice);
    json_object *root = json_object_new_object();
    json_object_object_add(root, "run_required", json_object_new_boolean(names->len > 0));
    json_object_object_add(root, "matrix", matrix_of(choice));
    json_set_texts(root, "selected_scopes", names);
    json_set_texts(root, "omitted_scopes", choice->omitted_scopes);
    json_set_texts(root, "omitted_files", choice->omitted_files);
    json_set_number(root, "changed_count", choice->changed_count);
    return root;
}

// JSON escapes line breaks, so no file name can start an output of its own.
char *choice_outputs(const Choice *choice, const PrLimits *limits) {
    g_autoptr(json_object) matrix = matrix_of(choice);
    return g_strdup_printf("run_required=%s\nmatrix=%s\nselected_scope_count=%u\nomitted_scope_count=%u\n"
                           "max_scopes=%u\nmax_files_per_scope=%u\nmax_parallel=%u\ntimeout_minutes=%u\n",
                           choice->picks->len ? "true" : "false", json_compact(matrix), choice->picks->len,
                           choice->omitted_scopes->len, limits->most_scopes, limits->most_files, limits->most_parallel,
                           limits->timeout_minutes);
}

char *choice_summary(const Choice *choice, const PrLimits *limits) {
    g_autoptr(GPtrArray) names = names_of(choice);
    GString *out = g_string_new("## Mutation selection\n\n");
    g_string_append_printf(out, "- Scope cap: %u\n- File cap for each scope: %u\n", limits->most_scopes,
                           limits->most_files);
    prose_append_list(out, "Selected scopes", names, MOST_SUMMARY_BYTES / 2);
    prose_append_list(out, "Omitted scopes", choice->omitted_scopes, MOST_SUMMARY_BYTES / 2);
    prose_append_list(out, "Omitted files", choice->omitted_files, MOST_SUMMARY_BYTES);
    return g_string_free(out, FALSE);
}
