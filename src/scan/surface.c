#include "scan/surface.h"

#include "scan/assertions.h"
#include "scan/data_source.h"
#include "scan/frameworks.h"
#include "scan/notice.h"

// What is known of one symbol. Each walk has a number, from 1.
typedef struct {
    guint seen_in, invoked_in;
    gboolean is_assertion, is_scaffolding;
    GPtrArray *fixture; // of a class with tests: what runs around each of them
} Visit;

typedef struct {
    const CallGraph *graph;
    Visit *visits;
    guint walk;
    const Symbol *test;
    GPtrArray *foreign; // the Symbols of other assemblies that this walk has met
    gboolean asserts;
} Walker;

static gboolean enter(const Symbol *symbol, LinkKind kind, void *data) {
    Walker *self = data;
    Visit *visit = &self->visits[symbol->number];
    if (!visit->seen_in) {
        visit->is_assertion = symbol_is_assertion(symbol);
        visit->is_scaffolding = symbol_is_scaffolding(symbol);
    }
    if (kind != LINK_NAMES) {
        visit->invoked_in = self->walk;
        self->asserts |= visit->is_assertion && symbol != self->test;
    }
    if (visit->seen_in == self->walk)
        return FALSE;
    visit->seen_in = self->walk;
    if (!(symbol->flags & SYMBOL_DECLARED) && *symbol->id)
        g_ptr_array_add(self->foreign, (gpointer)symbol);
    return (symbol->flags & SYMBOL_DECLARED) != 0;
}

static void add_own_fixture(GPtrArray *fixture, const Symbol *type) {
    FOR_ITEMS(Symbol, member, type->members)
        if ((member->flags & SYMBOL_CONSTRUCTOR) || is_test_hook(member))
            g_ptr_array_add(fixture, member);
}

// The constructors and hooks of the class, of its bases, and of the classes that inherit its tests.
static const GPtrArray *fixture_of(Walker *self, const Symbol *type) {
    Visit *visit = &self->visits[type->number];
    if (visit->fixture)
        return visit->fixture;
    visit->fixture = g_ptr_array_new();
    for (const Symbol *base = type->base; base; base = base->base)
        add_own_fixture(visit->fixture, base);
    g_autoptr(GPtrArray) family = symbol_family(type);
    FOR_ITEMS(const Symbol, relative, family)
        add_own_fixture(visit->fixture, relative);
    return visit->fixture;
}

static void walk_data_sources(Walker *self, const GPtrArray *marks) {
    FOR_ITEMS(const Mark, mark, marks) {
        const Symbol *member = data_source_find(self->graph, self->test, mark);
        if (member)
            symbol_walk(member, enter, self);
    }
}

static void walk_test(Walker *self, const Symbol *test) {
    self->walk++;
    self->test = test;
    self->asserts = FALSE;
    g_ptr_array_set_size(self->foreign, 0);
    symbol_walk(test, enter, self);
    // A fixture that searches a list checks no result of the test.
    gboolean asserts = self->asserts;
    const GPtrArray *fixture = fixture_of(self, test->container);
    FOR_ITEMS(const Symbol, part, fixture)
        symbol_walk(part, enter, self);
    walk_data_sources(self, test->marks);
    walk_data_sources(self, test->container->marks);
    self->asserts = asserts;
}

// Returns whether the test touches code under test.
static gboolean record_walk(const Walker *self, Manifest *manifest, TestEntry *entry) {
    gboolean has_purpose = FALSE;
    FOR_ITEMS(const Symbol, symbol, self->foreign) {
        const Visit *visit = &self->visits[symbol->number];
        has_purpose |= !visit->is_scaffolding;
        manifest_add_id(manifest, entry->referenced, symbol->id);
        if (self->asserts && visit->invoked_in == self->walk)
            manifest_add_id(manifest, entry->checked, symbol->id);
    }
    return has_purpose;
}

static gboolean read_data_sources(Subject *subject, const CallGraph *graph, const GPtrArray *tests, GError **error) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_ITEMS(const Symbol, test, tests) {
        FOR_ITEMS(const Mark, mark, test->marks) {
            const Symbol *member = data_source_find(graph, test, mark);
            if (member && g_hash_table_add(seen, member->source))
                g_ptr_array_add(sources, member->source);
        }
    }
    return adapter_read_scanned(subject->adapter, sources, error);
}

static void note_idle(const Subject *subject, const Symbol *test, GPtrArray *notices) {
    if ((subject->settings.frameworks & framework_bit(framework_name(framework_of(test)))) &&
        subject_reports_on(subject, test->source))
        notices_add(notices, NOTICE_IDLE_TEST, test->source, test->name_start, test->name_end,
                    "The test '%s' uses nothing but its own assembly, the test framework and the runtime.", test->name)
            ->member = g_strdup(test->id);
}

Manifest *surface_find(Subject *subject, const CallGraph *graph, GPtrArray *notices, GError **error) {
    const GPtrArray *symbols = call_graph_symbols(graph);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    FOR_ITEMS(Symbol, symbol, symbols)
        if (framework_of(symbol))
            g_ptr_array_add(tests, symbol);
    if (!read_data_sources(subject, graph, tests, error))
        return NULL;

    Manifest *manifest = manifest_new();
    manifest->has_no_tests = tests->len == 0;
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();
    g_autofree Visit *visits = g_new0(Visit, symbols->len);
    Walker walker = {graph, visits, .foreign = foreign};
    FOR_ITEMS(const Symbol, test, tests) {
        walk_test(&walker, test);
        TestEntry *entry = manifest_add_test(manifest, test->id, framework_cases(framework_of(test), graph, test));
        if (!record_walk(&walker, manifest, entry))
            note_idle(subject, test, notices);
    }
    for (guint i = 0; i < symbols->len; i++)
        g_clear_pointer(&visits[i].fixture, g_ptr_array_unref);
    return manifest;
}
