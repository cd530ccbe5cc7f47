#include "pr/comment.h"

#include <string.h>

#include "base/error.h"
#include "pr/check_run.h"
#include "pr/prose.h"
#include "report/markdown_text.h"

static const char table_heading[] =
    "| Scope | Duration | Killed | Survived | No coverage | Compile errors | Score | Check |\n"
    "|---|--:|--:|--:|--:|--:|--:|---|\n";

static int compare_names(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data) {
    return strcmp(a, b);
}

// The newest check run of each scope, by the scope's name.
static GTree *ours_among(json_object *check_runs) {
    GTree *ours = g_tree_new_full(compare_names, NULL, g_free, NULL);
    for (gsize i = 0; i < json_length(check_runs); i++) {
        json_object *check_run = json_object_array_get_idx(check_runs, i);
        g_autoptr(json_object) figures = check_run_figures(check_run);
        const char *scope = json_text(figures, "scope");
        if (scope && json_integer(check_run, "id", 0) >= json_integer(g_tree_lookup(ours, scope), "id", 0))
            g_tree_replace(ours, g_strdup(scope), check_run);
    }
    return ours;
}

static void append_row(GString *out, json_object *check_run) {
    static const char *const counts[] = {"killed", "survived", "noCoverage", "compileErrors"};
    g_autoptr(json_object) figures = check_run_figures(check_run);
    json_object *score = json_object_object_get(figures, "score");
    markdown_append_cell(g_string_append(out, "| "), json_text(figures, "scope"));
    prose_append_duration(g_string_append(out, " | "),
                          json_object_get_double(json_object_object_get(figures, "durationSeconds")));
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
        g_string_append_printf(out, " | %" G_GINT64_FORMAT, json_integer(figures, counts[i], 0));
    if (score)
        g_string_append_printf(out, " | %.2f%% | ", CLAMP(json_object_get_double(score), 0, 100));
    else
        g_string_append(out, " | N/A | ");
    prose_append_link(out, "details", json_text(check_run, "html_url"));
    g_string_append(out, " |\n");
}

json_object *comment_new(json_object *check_runs, const CommentFacts *facts, GError **error) {
    g_autoptr(GTree) ours = ours_among(check_runs);
    guint count = (guint)g_tree_nnodes(ours), shown = 0;
    if (count != facts->selected_count) {
        fail(error, EXIT_FAULT,
             "Scopes selected: %u. Checks found for commit %s: %u. Run 'allele pr publish --scope NAME' for each "
             "selected scope first.",
             facts->selected_count, facts->commit, count);
        return NULL;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, COMMENT_MARKER "\n## Mutation testing\n\nCommit %s\n\n%s", facts->commit, table_heading);
    for (GTreeNode *node = g_tree_node_first(ours); node && out->len < MOST_FIELD_BYTES;
         node = g_tree_node_next(node), shown++)
        append_row(out, g_tree_node_value(node));
    if (shown < count)
        g_string_append_printf(out, "\nAnd %u more.\n", count - shown);
    g_string_append_printf(out, "\nFile cap for each scope: %u. Omitted scopes: %u. See ", facts->most_files,
                           facts->omitted_count);
    prose_append_link(out, "the selection", facts->link);
    g_string_append(out, ".\n\nThis is advisory: it does not block a merge.\n");
    json_object *comment = json_object_new_object();
    json_set_text(comment, "body", out->str);
    return comment;
}
