#include "pr/priorities.h"

#include <string.h>

#include "base/paths.h"
#include "git/git.h"
#include "platform/files.h"
#include "pr/inner_path.h"
#include "pr/touches.h"

typedef struct {
    const char *path;
    gboolean has_changed_test;
    gint64 size;
} Contender;

static gint compare_contenders(gconstpointer a, gconstpointer b) {
    const Contender *first = a, *second = b;
    if (first->has_changed_test != second->has_changed_test)
        return first->has_changed_test ? -1 : 1;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return strcmp(first->path, second->path);
}

// "Cart.cs" for CartTests.cs, CartTest.cs or Cart.Specs.cs.
static GHashTable *subjects_of(const GArray *touches) {
    g_autoptr(GRegex) form = g_regex_new("([^/]+?)[._]?(Test|Spec|Fact)s?\\.cs$", G_REGEX_RAW, 0, NULL);
    GHashTable *subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < touches->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(form, g_array_index(touches, Touch, i).path, 0, &match))
            g_hash_table_add(subjects, g_match_info_expand_references(match, "\\1.cs", NULL));
    }
    return subjects;
}

static GArray *contenders_of(const PrScope *scope, const GPtrArray *tracked, GHashTable *subjects, const char *top) {
    GArray *contenders = g_array_new(FALSE, FALSE, sizeof(Contender));
    for (guint i = 0; i < tracked->len; i++) {
        const char *path = tracked->pdata[i];
        if (!pr_scope_has_source(scope, path) || !path_has_suffix(path, ".cs"))
            continue;
        g_autofree char *absolute = g_build_filename(top, path, NULL);
        g_autofree char *name = g_path_get_basename(path);
        Contender contender = {inner_path_below(path, scope->source_root), g_hash_table_contains(subjects, name),
                               files_inspect(absolute).size};
        g_array_append_val(contenders, contender);
    }
    g_array_sort(contenders, compare_contenders);
    return contenders;
}

gboolean priorities_assign(Scopes *scopes, const GArray *touches, const char *top, GError **error) {
    g_autoptr(GPtrArray) tracked = git_fields(top, GIT_WORDS("ls-files", "-z"), error);
    g_autoptr(GHashTable) subjects = subjects_of(touches);
    for (guint i = 0; tracked && i < scopes->scopes->len; i++) {
        PrScope *scope = scopes->scopes->pdata[i];
        scope->priority = 1;
        for (guint j = 0; j < touches->len; j++)
            if (pr_scope_has_source(scope, g_array_index(touches, Touch, j).path))
                scope->priority = 0;
        g_autoptr(GArray) contenders = contenders_of(scope, tracked, subjects, top);
        for (guint j = 0; j < MIN(contenders->len, scopes->limits.most_files); j++)
            g_ptr_array_add(scope->priority_files, scopes_keep(scopes, g_array_index(contenders, Contender, j).path));
    }
    return tracked != NULL;
}
