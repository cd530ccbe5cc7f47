#include "weave/budget.h"

#include "weave/site.h"

typedef struct {
    Candidate *candidate;
    const Node *first;
    guint bytes;
} Copy;

// What has been woven at one node.
typedef struct {
    guint switches_within; // the deepest nest of them
    guint mutants;
    guint bytes; // for a member
} Load;

static gint compare_copies(gconstpointer a, gconstpointer b) {
    const Copy *first = a;
    const Copy *second = b;
    return (first->bytes > second->bytes) - (first->bytes < second->bytes);
}

static GArray *copies_by_size(const FileCandidates *file) {
    GArray *copies = g_array_new(FALSE, FALSE, sizeof(Copy));
    FOR_CANDIDATES(candidate, file) {
        Site site = candidate_is_live(candidate) ? site_find(candidate) : (Site){SITE_NONE, NULL, NULL};
        if (site.form != SITE_NONE)
            g_array_append_vals(copies, &(Copy){candidate, site.first, site.last->end - site.first->start}, 1);
    }
    g_array_sort(copies, compare_copies);
    return copies;
}

void budget_apply(const FileCandidates *file) {
    const Tree *tree = file->source->tree;
    g_autoptr(GArray) copies = copies_by_size(file);
    g_autofree Load *loads = g_new0(Load, tree->node_count);
    for (guint i = 0; i < copies->len; i++) {
        const Copy *copy = &g_array_index(copies, Copy, i);
        Load *site = &loads[copy->first - tree->nodes];
        Load *member = &loads[node_unit(copy->first) - tree->nodes];
        if (site->switches_within >= MOST_NESTED_SWITCHES || site->mutants >= MOST_MUTANTS_PER_SWITCH ||
            member->bytes + copy->bytes > MOST_COPIED_BYTES_PER_MEMBER) {
            copy->candidate->rung = RUNG_NONE;
            continue;
        }
        site->mutants++;
        member->bytes += copy->bytes;
        for (const Node *outer = copy->first->parent;
             outer && loads[outer - tree->nodes].switches_within <= site->switches_within; outer = outer->parent)
            loads[outer - tree->nodes].switches_within = site->switches_within + 1;
    }
}
