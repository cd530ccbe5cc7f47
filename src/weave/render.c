// Weaving only inserts text: an opening before each site or guarded statement, and a closing after it.
//
//   a + b             (VISIT(7) ? (a - b) : (a + b))
//   while (c) F();    while (c) { if (VISIT(8)) {} F(); }
//   int F() => x;     int F() { if (VISIT(9)) {} return x; }
//
// A guard or probe is a switch without mutants: it only counts. gates.c spells out VISIT.
#include "weave/render.h"

#include <string.h>

#include "compiler/lines.h"
#include "weave/gates.h"
#include "weave/probes.h"

typedef struct {
    Site site; // SITE_NONE for a guard
    guint number;
    guint start, end;
    GPtrArray *candidates;    // NULL if there is no switch
    const MemberProbe *probe; // of a SITE_ARROW; may be NULL
} Wrap;

typedef struct {
    const Tree *tree;
    GString *text;
    GArray *stretches;
    GArray *guards;      // Wraps, outer before inner
    guint line, counted; // the line at offset `counted`
    guint directives_seen;
    int line_shift; // by the user's own #line
} Renderer;

static void mark(Renderer *self, Stretch stretch) {
    stretch.start = (guint)self->text->len;
    g_array_append_val(self->stretches, stretch);
}

const Stretch *stretch_at(const GArray *stretches, guint offset) {
    guint low = 0;
    for (guint high = stretches->len; high - low > 1;) {
        guint middle = (low + high) / 2;
        if (g_array_index(stretches, Stretch, middle).start <= offset)
            low = middle;
        else
            high = middle;
    }
    return &g_array_index(stretches, Stretch, low);
}

static void count_lines(Renderer *self, guint offset) {
    self->line += text_line_ends(self->tree->text + self->counted, offset - self->counted);
    self->counted = offset;
}

// Offsets must not go back.
static int line_at(Renderer *self, guint offset) {
    for (; self->directives_seen < self->tree->directive_count; self->directives_seen++) {
        const Directive *directive = &self->tree->directives[self->directives_seen];
        if (directive->start >= offset)
            break;
        const char *argument = directive->kind == LineDirectiveTrivia || directive->kind == LineSpanDirectiveTrivia
                                   ? strstr(self->tree->text + directive->start, "line")
                                   : NULL;
        if (!argument)
            continue;
        count_lines(self, directive->start);
        argument += strlen("line") + strspn(argument + strlen("line"), " \t(");
        if (!g_str_has_prefix(argument, "hidden"))
            self->line_shift =
                g_ascii_isdigit(*argument) ? (int)(g_ascii_strtoll(argument, NULL, 10) - self->line - 1) : 0;
    }
    count_lines(self, offset);
    return (int)self->line + self->line_shift;
}

static void append_source(Renderer *self, guint start, guint end) {
    g_string_append_len(self->text, self->tree->text + start, end - start);
}

static void append_visit(Renderer *self, const char *before, guint site, const char *after) {
    gates_append_visit(g_string_append(self->text, before), site);
    g_string_append(self->text, after);
}

static void append_guard(Renderer *self, const Wrap *guard) {
    append_visit(self, "{if(", guard->number, "){}");
}

// Copies the source from `*at` to `end`, with the edit if it lies there.
static void append_edited(Renderer *self, const Mutation *mutation, guint *at, guint end) {
    const Node *node = mutation->node;
    if (*at <= node->start && node->end <= end && *at < end) {
        append_source(self, *at, node->start);
        g_string_append(self->text, mutation->replacement);
        *at = node->end;
    }
    append_source(self, *at, end);
    *at = end;
}

// A copy has no switches, as no other mutant can be on. It keeps its guards.
static void append_copy(Renderer *self, const Wrap *wrap, const Mutation *mutation) {
    guint start = wrap->site.first->start;
    guint end = wrap->site.last->end;
    guint at = start;
    const Node *edited = mutation->node;
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i <= self->guards->len; i++) {
        const Wrap *guard = i < self->guards->len ? &g_array_index(self->guards, Wrap, i) : NULL;
        if (guard && (guard->start < start || guard->end > end || (guard->start == start && guard->end == end) ||
                      (guard->site.first > edited && guard->site.first < edited->after)))
            continue;
        while (ends->len && (!guard || g_array_index(ends, guint, ends->len - 1) <= guard->start)) {
            append_edited(self, mutation, &at, g_array_index(ends, guint, ends->len - 1));
            g_string_append_c(self->text, '}');
            g_array_set_size(ends, ends->len - 1);
        }
        append_edited(self, mutation, &at, guard ? guard->start : end);
        if (guard) {
            append_guard(self, guard);
            g_array_append_val(ends, guard->end);
        }
    }
}

static gboolean is_getter(const Wrap *wrap) {
    return wrap->site.form == SITE_ARROW &&
           node_is(wrap->site.first->parent->parent, PropertyDeclaration, IndexerDeclaration);
}

static gboolean is_statement_form(const Wrap *wrap) {
    return wrap->site.form == SITE_STATEMENTS || wrap->site.form == SITE_ARROW;
}

// What goes before each version of the code. The caller frees it.
static char *version_opening(const Wrap *wrap) {
    const Node *node = wrap->site.first;
    switch (wrap->site.form) {
    case SITE_CAST:
        return g_strdup_printf("(%s)(", node->converted->name);
    case SITE_ARRAY:
        return g_strdup_printf("(new %s", node->type->name);
    case SITE_STATEMENTS:
        return g_strdup("{");
    case SITE_ARROW:
        return g_strdup((node->flags & NODE_DISCARDED) || node->kind == ThrowExpression ? "{" : "{return ");
    default:
        return g_strdup("(");
    }
}

static void open_site(Renderer *self, const Wrap *wrap) {
    gboolean as_statement = is_statement_form(wrap);
    g_autofree char *opening = version_opening(wrap);
    const char *closing = wrap->site.form == SITE_ARROW ? ";}" : as_statement ? "}" : ")";
    const char *otherwise = as_statement ? "else " : ":";
    Stretch scaffold = {.original = wrap->start, .is_switch = TRUE, .site = wrap->number};

    mark(self, scaffold);
    g_string_append(self->text, wrap->site.form == SITE_DISCARD ? "__Allele.Drop("
                                : is_getter(wrap)               ? "{get{"
                                : as_statement                  ? "{"
                                                                : "(");
    if (wrap->probe)
        append_visit(self, "if(", wrap->probe->site, "){}");
    if (!wrap->candidates) {
        g_string_append(self->text, opening);
        return;
    }
    append_visit(self, as_statement ? "if(" : "", wrap->number, as_statement ? "){" : "?(");
    for (guint i = 0; i < wrap->candidates->len; i++) {
        Candidate *candidate = wrap->candidates->pdata[i];
        gboolean is_last = i + 1 == wrap->candidates->len;
        mark(self, (Stretch){.original = wrap->start, .copy_of = candidate, .site = wrap->number});
        if (!is_last)
            g_string_append_printf(self->text, as_statement ? "if(__Allele.Is(%u))" : "__Allele.Is(%u)?",
                                   candidate->mutant->number);
        gsize start = g_string_append(self->text, opening)->len;
        append_copy(self, wrap, candidate->mutation);
        g_string_append(self->text, closing);
        if (text_line_ends(self->text->str + start, self->text->len - start))
            g_string_append_printf(self->text, "\n#line %d\n", line_at(self, wrap->start));
        g_string_append(self->text, is_last ? "" : otherwise);
    }
    mark(self, scaffold);
    g_string_append_printf(self->text, "%s%s%s", as_statement ? "}" : ")", otherwise, opening);
}

static const char *closing_of(const Wrap *wrap) {
    if (wrap->site.form == SITE_NONE)
        return "}";
    return is_getter(wrap) ? "}}}" : is_statement_form(wrap) ? "}}" : "))";
}

// Outer before inner. Around the same text, a guard is outermost, then the later forms.
static gint compare_wraps(gconstpointer a, gconstpointer b) {
    const Wrap *first = a;
    const Wrap *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    if (first->end != second->end)
        return first->end > second->end ? -1 : 1;
    if ((first->site.form == SITE_NONE) != (second->site.form == SITE_NONE))
        return first->site.form == SITE_NONE ? -1 : 1;
    return (int)second->site.form - (int)first->site.form;
}

static void wrap_clear(gpointer wrap) {
    g_clear_pointer(&((Wrap *)wrap)->candidates, g_ptr_array_unref);
}

static GArray *find_guards(const Tree *tree, guint *next_site) {
    GArray *guards = g_array_new(FALSE, FALSE, sizeof(Wrap));
    for (const Node *node = tree->nodes; node < tree->nodes + tree->node_count;
         node = site_is_observed(node) ? node->after : node + 1) {
        if ((node->flags & NODE_STATEMENT) &&
            (node_is_loop(node->parent) || node_is(node, GotoStatement, GotoCaseStatement, GotoDefaultStatement)))
            g_array_append_vals(guards, &(Wrap){{SITE_NONE, node, node}, (*next_site)++, node->start, .end = node->end},
                                1);
    }
    return guards;
}

// One Wrap for each site, with its candidates.
static GArray *find_switches(const FileCandidates *file, guint *next_site) {
    g_autoptr(GArray) each = g_array_new(FALSE, FALSE, sizeof(Wrap));
    FOR_CANDIDATES(candidate, file) {
        if (!candidate_is_live(candidate))
            continue;
        Site site = site_find(candidate);
        if (site.form == SITE_NONE) {
            candidate->rung = RUNG_NONE;
            continue;
        }
        Wrap wrap = {site, (guint)(candidate - (Candidate *)file->candidates->data), site.first->start,
                     .end = site.last->end};
        if (site.form == SITE_ARROW) {
            wrap.start = site.first->parent->start;
            wrap.end = site.first->parent->parent->end;
        }
        g_array_append_val(each, wrap);
    }
    g_array_sort(each, compare_wraps);

    GArray *switches = g_array_new(FALSE, FALSE, sizeof(Wrap));
    g_array_set_clear_func(switches, wrap_clear);
    for (guint i = 0; i < each->len; i++) {
        Wrap wrap = g_array_index(each, Wrap, i);
        Candidate *candidate = &g_array_index(file->candidates, Candidate, wrap.number);
        if (i == 0 || compare_wraps(&wrap, &g_array_index(each, Wrap, i - 1)) != 0) {
            wrap.number = (*next_site)++;
            wrap.candidates = g_ptr_array_new();
            g_array_append_val(switches, wrap);
        }
        const Wrap *shared = &g_array_index(switches, Wrap, switches->len - 1);
        candidate->site = shared->number;
        g_ptr_array_add(shared->candidates, candidate);
    }
    return switches;
}

// Around a block, a probe is written as a guard is. A body after `=>` may already have a switch that replaces it.
static void add_probes(GArray *wraps, const GArray *probes) {
    g_autoptr(GHashTable) arrows = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < wraps->len; i++)
        if (g_array_index(wraps, Wrap, i).site.form == SITE_ARROW)
            g_hash_table_insert(arrows, (gpointer)g_array_index(wraps, Wrap, i).site.first->parent,
                                GUINT_TO_POINTER(i));
    for (guint i = 0; i < probes->len; i++) {
        const MemberProbe *probe = &g_array_index(probes, MemberProbe, i);
        const Node *body = probe->body;
        Site site = body->kind == Block ? (Site){SITE_NONE, body, body} : (Site){SITE_ARROW, body + 1, body + 1};
        guint end = body->kind == Block ? body->end : body->parent->end;
        gpointer known = NULL;
        if (g_hash_table_lookup_extended(arrows, body, NULL, &known))
            g_array_index(wraps, Wrap, GPOINTER_TO_UINT(known)).probe = probe;
        else
            g_array_append_vals(wraps, &(Wrap){site, probe->site, body->start, end, NULL, probe}, 1);
    }
}

static void append_original(Renderer *self, guint *at, guint end) {
    mark(self, (Stretch){.original = *at});
    append_source(self, *at, end);
    *at = end;
}

GString *render_file(const FileCandidates *file, guint *next_site, GArray *stretches) {
    const Tree *tree = file->source->tree;
    g_autoptr(GArray) guards = find_guards(tree, next_site);
    g_autoptr(GArray) wraps = find_switches(file, next_site);
    if (file->probes) {
        probes_find(tree, next_site, file->probes);
        add_probes(wraps, file->probes);
    }
    g_array_sort(g_array_append_vals(wraps, guards->data, guards->len), compare_wraps);

    Renderer self = {tree, g_string_sized_new(2 * (gsize)tree->text_length), stretches, guards, .line = 1};
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    guint at = 0;
    for (guint i = 0; i <= wraps->len; i++) {
        Wrap *wrap = i < wraps->len ? &g_array_index(wraps, Wrap, i) : NULL;
        while (open->len && (!wrap || ((const Wrap *)open->pdata[open->len - 1])->end <= wrap->start)) {
            const Wrap *ended = g_ptr_array_steal_index(open, open->len - 1);
            append_original(&self, &at, ended->end);
            g_string_append(self.text, closing_of(ended));
        }
        append_original(&self, &at, wrap ? wrap->start : tree->text_length);
        if (!wrap)
            break;
        if (wrap->site.form == SITE_NONE)
            append_guard(&self, wrap);
        else
            open_site(&self, wrap);
        at += wrap->site.form == SITE_ARROW ? (guint)strlen("=>") : 0;
        g_ptr_array_add(open, wrap);
    }
    return self.text;
}
