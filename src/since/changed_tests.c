#include "since/changed_tests.h"

#include <string.h>

#include "base/words.h"
#include "compiler/syntax.h"

typedef struct {
    char *type;
    char *method;    // "Type.Method", or NULL for anything else
    char *extension; // the name of an extension method, or NULL
} Edit;

struct ChangedTests {
    GPtrArray *projects; // the Sources of each
    GArray *edits;
};

static void edit_clear(gpointer edit) {
    g_free(((Edit *)edit)->type);
    g_free(((Edit *)edit)->method);
    g_free(((Edit *)edit)->extension);
}

ChangedTests *changed_tests_new(void) {
    ChangedTests *self = g_new(ChangedTests, 1);
    *self = (ChangedTests){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                           g_array_new(FALSE, FALSE, sizeof(Edit))};
    g_array_set_clear_func(self->edits, edit_clear);
    return self;
}

void changed_tests_free(ChangedTests *self) {
    g_ptr_array_unref(self->projects);
    g_array_unref(self->edits);
    g_free(self);
}

void changed_tests_take(ChangedTests *self, GPtrArray *sources) {
    g_ptr_array_add(self->projects, sources);
}

static char *name_of(const Tree *tree, const Node *node) {
    guint start = node->token_start + (tree->text[node->token_start] == '@');
    return g_strndup(tree->text + start, node->token_end - start);
}

static const Node *first_member(const Node *node) {
    FOR_CHILDREN(child, node)
        if (child->flags & NODE_MEMBER)
            return child;
    return NULL;
}

static gboolean is_namespace(const Tree *tree, const Node *node) {
    return node_token_is(tree, node, "namespace");
}

static void add_edit(ChangedTests *self, const Tree *tree, const Node *type, const Node *member) {
    Edit edit = {name_of(tree, type), NULL, NULL};
    if (member->kind == MethodDeclaration) {
        g_autofree char *name = name_of(tree, member);
        const Node *parameters = node_child_of_kind(member, ParameterList);
        edit.method = g_strconcat(edit.type, ".", name, NULL);
        if (parameters && g_strstr_len(tree->text + parameters->start, parameters->end - parameters->start, "this "))
            edit.extension = g_steal_pointer(&name);
    }
    g_array_append_val(self->edits, edit);
}

void changed_tests_add(ChangedTests *self, const Source *source, const LineSet *lines) {
    const Tree *tree = source->tree;
    g_autoptr(LineStarts) starts = line_starts_new(source->text, source->length);
    for (const Node *node = tree->nodes + 1; node < tree->nodes + tree->node_count;
         node = node->flags & NODE_MEMBER ? node + 1 : node->after) {
        if (!(node->flags & NODE_MEMBER) || is_namespace(tree, node))
            continue;
        const Node *inner = first_member(node);
        const Node *bases = node_child_of_kind(node, BaseList);
        guint end = !inner ? node->end : bases ? bases->end : node->token_end;
        if (!line_set_meets(lines, line_starts_span(starts, node->start, end), TRUE))
            continue;
        gboolean is_type = inner || !node->parent->parent || is_namespace(tree, node->parent);
        add_edit(self, tree, is_type ? node : node->parent, node);
    }
}

gboolean changed_tests_exist(const ChangedTests *self) {
    return self->edits->len > 0;
}

static GHashTable *names_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// Of one file: all of its words, and those that follow a keyword such as `class`.
typedef struct {
    GHashTable *words, *types;
} Vocabulary;

static void vocabulary_clear(gpointer vocabulary) {
    g_hash_table_unref(((Vocabulary *)vocabulary)->words);
    g_hash_table_unref(((Vocabulary *)vocabulary)->types);
}

static Vocabulary vocabulary_of(const char *text) {
    static const char *const keywords[] = {"class", "struct", "record", "interface", NULL};
    Vocabulary self = {names_new(), names_new()};
    gboolean follows_keyword = FALSE;
    for (const char *at = text; *at;) {
        const char *start = at;
        while (words_is_letter(*at))
            at++;
        if (at == start) {
            follows_keyword &= g_ascii_isspace(*at) || *at == '@';
            at++;
            continue;
        }
        char *word = g_strndup(start, at - start);
        gboolean is_keyword = g_strv_contains(keywords, word);
        if (follows_keyword && !is_keyword)
            g_hash_table_add(self.types, g_strdup(word));
        follows_keyword = is_keyword;
        g_hash_table_add(self.words, word);
    }
    return self;
}

// Adds the types of each file that names one of them.
static void spread(const GPtrArray *projects, GHashTable *names) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (guint i = 0; i < projects->len; i++)
        g_ptr_array_extend(sources, projects->pdata[i], NULL, NULL);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(Vocabulary));
    g_array_set_clear_func(files, vocabulary_clear);
    for (guint i = 0; i < sources->len; i++) {
        Vocabulary file = vocabulary_of(((const Source *)sources->pdata[i])->text);
        g_array_append_val(files, file);
    }
    for (g_autoptr(GList) open = g_hash_table_get_keys(names); open;) {
        const char *name = open->data;
        open = g_list_delete_link(open, open);
        for (guint i = 0; i < files->len; i++) {
            const Vocabulary *file = &g_array_index(files, Vocabulary, i);
            GHashTableIter types;
            g_hash_table_iter_init(&types, file->types);
            for (gpointer type = NULL;
                 g_hash_table_contains(file->words, name) && g_hash_table_iter_next(&types, &type, NULL);)
                if (!g_hash_table_contains(names, type) && g_hash_table_add(names, g_strdup(type)))
                    open = g_list_prepend(open, type);
        }
    }
}

// "Outer+Cart`1.Adds" and "Shop.Cart(1.5).Adds" both give "Cart.Adds".
static char *short_name(const char *method) {
    const char *dot = strrchr(method, '.');
    const char *end = dot ? method + MIN((gsize)(dot - method), strcspn(method, "`<([")) : method;
    const char *start = end;
    while (start > method && words_is_letter(start[-1]))
        start--;
    return g_strdup_printf("%.*s.%s", (int)(end - start), start, dot ? dot + 1 : method);
}

Selection *changed_tests_select(const ChangedTests *self, const Roster *roster) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) test_methods = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < roster->len; i++) {
        g_ptr_array_add(tests, short_name(roster_at(roster, i)->method));
        g_hash_table_add(test_methods, tests->pdata[i]);
    }
    g_autoptr(GHashTable) methods = names_new();
    g_autoptr(GHashTable) shared = names_new();
    for (guint i = 0; i < self->edits->len; i++) {
        const Edit *edit = &g_array_index(self->edits, Edit, i);
        if (edit->method && g_hash_table_contains(test_methods, edit->method))
            g_hash_table_add(methods, g_strdup(edit->method));
        else
            g_hash_table_add(shared, g_strdup(edit->extension ? edit->extension : edit->type));
    }
    if (g_hash_table_size(shared) > 0)
        spread(self->projects, shared);

    Selection *changed = selection_new();
    for (guint32 i = 0; i < roster->len; i++) {
        g_autofree char *type = g_strndup(tests->pdata[i], strcspn(tests->pdata[i], "."));
        if (g_hash_table_contains(methods, tests->pdata[i]) || g_hash_table_contains(shared, type))
            selection_add(changed, i);
    }
    return changed;
}
