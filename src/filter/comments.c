#include "filter/comments.h"

#include <string.h>

#include "filter/groups.h"

#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
    guint start, end;  // of the code that it governs
    GPtrArray *groups; // NULL for all
    char *reason;      // NULL if it restores
} Comment;

static void comment_clear(gpointer item) {
    Comment *comment = item;
    g_clear_pointer(&comment->groups, g_ptr_array_unref);
    g_free(comment->reason);
}

static GPtrArray *groups_of(const char *list) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; *name; name++) {
        if (g_ascii_strcasecmp(g_strstrip(*name), "all") == 0)
            return NULL;
        char *group = group_find(*name);
        if (group)
            g_ptr_array_add(groups, group);
    }
    return g_steal_pointer(&groups);
}

// With `once`, the next construct; or else the rest of the enclosing block or member.
static guint end_of_reach(const Tree *tree, const Node *holder, guint offset, gboolean once) {
    if (once) {
        FOR_CHILDREN(child, holder)
            if (child->start >= offset)
                return child->end;
        return holder->end;
    }
    while (holder->parent && holder->kind != Block && !(holder->flags & NODE_MEMBER))
        holder = holder->parent;
    return holder->parent ? holder->end : tree->text_length;
}

static gboolean is_text(const Node *holder) {
    return node_is(holder, StringLiteralExpression, Utf8StringLiteralExpression) ||
           node_is(holder->parent, InterpolatedStringExpression);
}

Comments *comments_new(const Tree *tree) {
    static GRegex *form;
    if (!form)
        form = g_regex_new("/(?:/+|\\*+)\\s*(?:stryker|allele)\\s*(disable|restore)\\b[ \\t]*(once\\b)?([^:\\r\\n*]*)"
                           "(?::((?:(?!\\*/)[^\\r\\n])*))?",
                           G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    Comments *self = g_array_new(FALSE, FALSE, sizeof(Comment));
    g_array_set_clear_func(self, comment_clear);
    // A pasted comment may have no-break spaces. Two plain ones keep the offsets.
    g_autofree char *text = g_memdup2(tree->text, tree->text_length + 1);
    for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));)
        space[0] = space[1] = ' ';
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(form, text, tree->text_length, 0, 0, &match, NULL);
    for (gint start = 0; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        const Node *holder = node_at(tree, (guint)start);
        if (is_text(holder))
            continue;
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const char *reason = g_strv_length(parts) > 4 && *g_strstrip(parts[4]) ? parts[4] : "Left out by a comment.";
        Comment comment = {(guint)start, end_of_reach(tree, holder, (guint)start, *parts[2]), groups_of(parts[3]),
                           g_ascii_tolower(*parts[1]) == 'd' ? g_utf8_make_valid(reason, -1) : NULL};
        g_array_append_val(self, comment);
    }
    return self;
}

const char *comments_reason(const Comments *self, const Mutation *mutation) {
    for (guint i = self->len; i-- > 0;) {
        const Comment *comment = &g_array_index(self, Comment, i);
        if (comment->start <= mutation->focus && mutation->focus < comment->end &&
            (!comment->groups || groups_have(comment->groups, mutation)))
            return comment->reason;
    }
    return NULL;
}
