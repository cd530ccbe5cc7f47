#include "filter/filters.h"

#include "base/error.h"
#include "filter/calls.h"
#include "filter/comments.h"
#include "filter/groups.h"
#include "filter/trivial.h"

struct Filters {
    GRegex *methods; // NULL if there are none
    GPtrArray *groups;
    gboolean ignores_noise;
};

Filters *filters_new(const FilterOptions *options, GError **error) {
    g_autoptr(Filters) self = g_new(Filters, 1);
    *self = (Filters){calls_compile(options->methods), g_ptr_array_new_with_free_func(g_free), options->ignores_noise};
    for (guint i = 0; i < options->mutations->len; i++) {
        char *group = group_find(options->mutations->pdata[i]);
        if (!group) {
            g_autofree char *names = group_names();
            fail(error, EXIT_USAGE, "--ignore-mutations does not take '%s'. Give linq.METHOD, or one of: %s.",
                 (const char *)options->mutations->pdata[i], names);
            return NULL;
        }
        g_ptr_array_add(self->groups, group);
    }
    return g_steal_pointer(&self);
}

void filters_free(Filters *self) {
    g_clear_pointer(&self->methods, g_regex_unref);
    g_ptr_array_unref(self->groups);
    g_free(self);
}

static const char *reason_to_decline(const Filters *self, const Tree *tree, const Comments *comments,
                                     const Mutation *mutation) {
    const char *reason = comments_reason(comments, mutation);
    if (!reason && groups_have(self->groups, mutation))
        reason = "Left out by --ignore-mutations.";
    if (!reason && self->methods && calls_hold(self->methods, tree, mutation->node))
        reason = "Left out by --ignore-methods.";
    if (!reason && self->ignores_noise)
        reason = calls_noise(mutation->node);
    return reason ? reason : trivial_reason(mutation);
}

void filters_apply(const Filters *self, const Tree *tree, const GPtrArray *mutations) {
    g_autoptr(Comments) comments = comments_new(tree);
    for (guint i = 0; i < mutations->len; i++) {
        Mutation *mutation = mutations->pdata[i];
        if (!mutation->ignored)
            mutation->ignored = g_strdup(reason_to_decline(self, tree, comments, mutation));
    }
}
