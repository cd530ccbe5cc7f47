// The compiler is the dear part. It is asked only about a mutant that would be reported and could fail to compile.
#include "scan/gaps.h"

#include <string.h>

#include "filter/comments.h"
#include "mutate/propose.h"
#include "scan/folding.h"
#include "scan/notice.h"
#include "scan/triviality.h"
#include "weave/check.h"

#define NO_NOTICE NOTICE_KIND_COUNT

// The mutants of one member or lambda.
typedef struct {
    guint count;
    guint unlisted; // those past the cap that would have had a notice
    Notice *last;
    const Symbol *reached; // the member, if a test reaches it and not all of its mutants are trivial
} Tally;

typedef struct {
    Candidate candidate;
    const Symbol *owner; // may be NULL
    Tally *tally;
    NoticeKind kind;
    const char *detail; // the reason why it is trivial, or the id of its only test
} Gap;

typedef struct {
    const ScanSettings *settings;
    const Closure *closure;
    GPtrArray *gaps, *doubtful;
    GHashTable *tallies; // by the Node of the member or lambda
} Judge;

static void gap_free(Gap *self) {
    g_free(self->candidate.error);
    g_free(self);
}

static Tally *tally_of(Judge *self, const Node *node) {
    const Node *function = node_function(node);
    const Node *key = function ? function : node_unit(node);
    if (!g_hash_table_contains(self->tallies, key))
        g_hash_table_insert(self->tallies, (gpointer)key, g_new0(Tally, 1));
    return g_hash_table_lookup(self->tallies, key);
}

static void classify(const Judge *self, Gap *gap) {
    const Candidate *candidate = &gap->candidate;
    gap->detail = candidate->is_same_constant ? "It gives the same constant."
                                              : triviality_reason(candidate->source->tree, candidate->mutation);
    const Standing *standing = gap->owner ? &self->closure->standings[gap->owner->number] : NULL;
    if (gap->detail) {
        gap->kind = self->settings->reports_trivial ? NOTICE_TRIVIAL : NO_NOTICE;
    } else if (!standing || !standing->is_reached) {
        gap->kind = NOTICE_UNREACHED;
    } else {
        gap->kind = !standing->is_checked                         ? NOTICE_UNCHECKED
                    : standing->test && !standing->has_many_cases ? NOTICE_ONE_CASE
                                                                  : NO_NOTICE;
        gap->tally->reached = gap->owner;
        gap->detail = standing->test;
    }
}

static void consider(Judge *self, Gap gap) {
    const Mutation *mutation = gap.candidate.mutation;
    Fold fold = mutation_fold(mutation);
    gap.candidate.is_same_constant = fold == FOLD_SAME;
    gap.tally = tally_of(self, mutation->node);
    classify(self, &gap);
    if (++gap.tally->count > self->settings->most_per_member) {
        gap.tally->unlisted += gap.kind != NO_NOTICE;
        return;
    }
    gboolean is_sure = mutation->is_sure || fold == FOLD_SAME || fold == FOLD_FITS;
    gboolean may_be_same = fold == FOLD_UNKNOWN && self->settings->reports_trivial;
    if (gap.kind == NO_NOTICE && !may_be_same)
        return;
    Gap *kept = g_memdup2(&gap, sizeof gap);
    g_ptr_array_add(self->gaps, kept);
    if (fold == FOLD_UNKNOWN || (!is_sure && self->settings->verifies_compilation))
        g_ptr_array_add(self->doubtful, &kept->candidate);
}

static void consider_file(Judge *self, const Source *source, const GArray *regions, const GPtrArray *mutations) {
    g_autoptr(Comments) comments = comments_new(source->tree);
    FOR_ITEMS(const Mutation, mutation, mutations)
        if ((self->settings->mutates_patterns || !(mutation->maker->traits & TRAIT_PATTERNS)) &&
            !comments_reason(comments, mutation))
            consider(self, (Gap){{.source = source, .mutation = mutation},
                                 .owner = regions_owner(regions, mutation->node->start)});
}

static void add_notice(const Gap *gap, GPtrArray *notices) {
    const Mutation *mutation = gap->candidate.mutation;
    const char *test =
        gap->kind == NOTICE_ONE_CASE ? gap->detail + (g_str_has_prefix(gap->detail, "M:") ? 2 : 0) : NULL;
    g_autofree char *rest = gap->kind == NOTICE_UNREACHED   ? g_strdup("is reached by no test.")
                            : gap->kind == NOTICE_UNCHECKED ? g_strdup("is reached only by tests that assert nothing.")
                            : test ? g_strdup_printf("is reached by one test case only: %s", test)
                                   : g_strconcat("is trivial. ", gap->detail, NULL);
    Notice *notice = notices_add(notices, gap->kind, gap->candidate.source, mutation->node->start, mutation->node->end,
                                 "The mutant '%s' %s", mutation->change, rest);
    notice->member = g_strdup(gap->owner ? gap->owner->id : NULL);
    notice->change = g_strdup(mutation->change);
    gap->tally->last = notice;
}

static void close_tally(G_GNUC_UNUSED gpointer key, gpointer value, G_GNUC_UNUSED gpointer data) {
    const Tally *tally = value;
    if (tally->reached)
        g_debug("Reached: %s", tally->reached->id);
    if (!tally->unlisted || !tally->last)
        return;
    g_autofree char *message = tally->last->message;
    tally->last->message = g_strdup_printf("%s (FrameShiftMaxMutantsPerMember hides up to %u more in this member.)",
                                           message, tally->unlisted);
}

gboolean gaps_find(Subject *subject, const Closure *closure, GPtrArray *notices, GError **error) {
    g_autoptr(GPtrArray) proposals = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) gaps = g_ptr_array_new_with_free_func((GDestroyNotify)gap_free);
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Judge judge = {&subject->settings, closure, gaps, doubtful, tallies};
    FOR_ITEMS(const Source, source, subject->sources) {
        if (!source->tree)
            continue;
        GPtrArray *mutations = propose_mutations(source->tree, (Level)F);
        g_ptr_array_add(proposals, mutations);
        consider_file(&judge, source, subject->regions->pdata[source->number], mutations);
    }
    g_debug("%u of %u mutants with a notice go to the compiler.", doubtful->len, gaps->len);
    if (!check_candidates(subject->adapter, doubtful, error))
        return FALSE;

    FOR_ITEMS(Gap, gap, gaps) {
        if (gap->candidate.is_same_constant)
            classify(&judge, gap);
        if (gap->kind != NO_NOTICE && !(gap->candidate.error && subject->settings.verifies_compilation))
            add_notice(gap, notices);
    }
    g_hash_table_foreach(tallies, close_tally, NULL);
    return TRUE;
}
