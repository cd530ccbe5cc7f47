// A method's code is a fixed fact, unless a probe tells when it runs. So is a type's shape, except for its loose
// members. Those, and whole types, may come and go: the code that names them changes with them, and so does the code
// that may reflect on them.
//
// The tests have no probes, but the instance members of a class that nothing else mentions can run only with its own
// tests, and a test method that nothing calls only as that test.
#include "reuse/inquiry.h"

#include <string.h>

#include "project/graph.h"

typedef struct {
    const Inquiry *inquiry;
    gint *site_facts;
    GHashTable *tests;             // by a test's method: the index of its fact
    GHashTable *classes;           // by the name of a class: the indexes of the facts of its tests
    Digest versions, declarations; // of all the projects
} Gathering;

// One project's assembly.
typedef struct {
    const Contents *contents;
    Digest key;
    GHashTable *probes; // by the key of a method: the site of its probe
} Compiled;

Contents *inquiry_read_assembly(const Inquiry *self, const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return path && g_file_get_contents(path, &bytes, &size, NULL)
               ? contents_new((const guint8 *)bytes, size, file_digests_place(self->premises->files),
                              self->assembly_names)
               : NULL;
}

// The probes are found in the woven assembly itself, so a method has one only if it really calls it.
static GHashTable *find_probes(const Inquiry *self, const Project *project) {
    GHashTable *probes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    const char *path = g_hash_table_lookup(self->rig->assemblies, strrchr(project->assembly, '/') + 1);
    g_autoptr(Contents) woven = path && !graph_is_outranked(self->rig->tests, self->projects, project)
                                    ? inquiry_read_assembly(self, path)
                                    : NULL;
    for (guint i = 0; woven && i < woven->methods->len; i++) {
        const CompiledMethod *method = &g_array_index(woven->methods, CompiledMethod, i);
        for (guint j = 0; method->sites && j < method->sites->len; j++) {
            guint site = g_array_index(method->sites, guint, j);
            if (site < self->baseline->site_count && self->premises->is_probe[site])
                g_hash_table_insert(probes, g_memdup2(&method->key, sizeof(Digest)), GUINT_TO_POINTER(site));
        }
    }
    return probes;
}

static void extend_fact(const Gathering *self, guint index, Digest digest) {
    Fact *fact = basis_at(self->inquiry->basis, index);
    fact->digest = digest_number(fact->digest, digest);
}

// The rows of one method share a fact. Their names do not count, since a row may show a random value.
static void add_tests(Gathering *self, gint *test_facts) {
    const Baseline *baseline = self->inquiry->baseline;
    for (guint i = 0; i < baseline->test_count; i++) {
        char *method = roster_at(baseline->roster, i)->method;
        if (!g_hash_table_contains(self->tests, method)) {
            guint fact = basis_add(self->inquiry->basis, FACT_TEST, method, 0, 0);
            g_autofree char *class = g_strndup(method, strrchr(method, '.') ? strrchr(method, '.') - method : 0);
            if (!g_hash_table_contains(self->classes, class))
                g_hash_table_insert(self->classes, g_strdup(class), selection_new());
            selection_add(g_hash_table_lookup(self->classes, class), fact);
            g_hash_table_insert(self->tests, method, GUINT_TO_POINTER(fact));
        }
        test_facts[i] = GPOINTER_TO_INT(g_hash_table_lookup(self->tests, method));
        const Test *test = &baseline->tests[i];
        extend_fact(self, (guint)test_facts[i],
                    digest_bytes(0, (const guint8[]){test->runs, test->is_dependent, test->has_lapsed}, 3));
    }
}

static Digest code_of(const Gathering *self, const CompiledMethod *method) {
    return digest_number(digest_number(method->code, method->reads_version ? self->versions : 0),
                         method->reflects ? self->declarations : 0);
}

static const CompiledMethod *method_of(const Contents *contents, const CompiledType *type, guint index) {
    return &g_array_index(contents->methods, CompiledMethod, type->first_method + index);
}

// NULL unless it is a class of tests that keeps to itself.
static const Selection *own_tests_of(const Gathering *self, const Project *project, const CompiledType *type) {
    return project == self->inquiry->rig->tests && !type->is_mentioned ? g_hash_table_lookup(self->classes, type->name)
                                                                       : NULL;
}

// A static constructor runs the initializers before its probe. An iterator passes its probe only once it is read,
// which its declaration tells.
static void add_method(const Gathering *self, const Compiled *compiled, const char *name,
                       const CompiledMethod *method) {
    Basis *basis = self->inquiry->basis;
    Digest key = digest_number(compiled->key, method->key);
    gpointer site = NULL;
    gboolean is_probed = g_hash_table_lookup_extended(compiled->probes, &method->key, NULL, &site) &&
                         !g_str_equal(method->name, ".cctor") && self->site_facts[GPOINTER_TO_UINT(site)] == NO_FACT;
    g_autofree char *told = g_strconcat(name, method->reflects ? ", or something that it may reflect on," : NULL, NULL);
    Digest entry = digest_number(method->declaration, method->prologue);
    basis_add(basis, FACT_LOOSE, told, digest_number(key, 0), entry);
    guint fact = basis_add(basis, is_probed ? FACT_MEMBER : FACT_LOOSE, told, key, code_of(self, method));
    if (is_probed)
        self->site_facts[GPOINTER_TO_UINT(site)] = (gint)fact;
}

// Other classes may call its static members, and so set off its static constructor.
static void add_test_class(const Gathering *self, const Compiled *compiled, const CompiledType *type,
                           const Selection *own_tests) {
    Digest shape = digest_number(type->shape, type->loose_fields), statics = 0;
    gboolean has_hook = FALSE;
    for (guint i = 0; i < type->method_count; i++) {
        const CompiledMethod *method = method_of(compiled->contents, type, i);
        g_autofree char *name = g_strconcat(type->name, ".", method->name, NULL);
        Digest whole = digest_number(method->declaration, code_of(self, method));
        gpointer test = NULL;
        if (!method->is_called && g_hash_table_lookup_extended(self->tests, name, NULL, &test)) {
            extend_fact(self, GPOINTER_TO_UINT(test), whole);
        } else if (!method->is_static) {
            shape = digest_number(shape, whole);
        } else {
            add_method(self, compiled, name, method);
            has_hook |= method->is_marked;
            statics = method->is_marked || g_str_equal(method->name, ".cctor") ? digest_number(statics, method->key)
                                                                               : statics;
        }
    }
    for (guint i = 0; i < own_tests->len; i++)
        extend_fact(self, selection_at(own_tests, i), shape);
    basis_add(self->inquiry->basis, has_hook ? FACT_FIXED : FACT_LOOSE, type->name,
              digest_text(compiled->key, type->name), statics);
}

static void add_type(const Gathering *self, const Compiled *compiled, const CompiledType *type) {
    Digest shape = type->shape;
    for (guint i = 0; i < type->method_count; i++) {
        const CompiledMethod *method = method_of(compiled->contents, type, i);
        g_autofree char *name = g_strconcat(type->name, ".", method->name, NULL);
        shape = method->is_loose ? shape : digest_number(shape, method->declaration);
        add_method(self, compiled, name, method);
    }
    basis_add(self->inquiry->basis, type->is_marked ? FACT_FIXED : FACT_LOOSE, type->name,
              digest_text(compiled->key, type->name), shape);
}

// What cannot be read as an assembly counts as a file.
static void add_project(const Gathering *self, const Project *project, const Contents *contents) {
    const Inquiry *inquiry = self->inquiry;
    g_autoptr(GHashTable) probes = find_probes(inquiry, project);
    Compiled compiled = {contents, digest_text(digest_text(0, project->name), project->framework), probes};
    for (guint i = 0; contents && i < contents->types->len; i++) {
        const CompiledType *type = &g_array_index(contents->types, CompiledType, i);
        const Selection *own_tests = own_tests_of(self, project, type);
        if (own_tests)
            add_test_class(self, &compiled, type, own_tests);
        else
            add_type(self, &compiled, type);
    }
    gboolean is_open = !contents || contents->invites_reflection;
    Digest rest = contents ? contents->rest : file_digests_get(inquiry->premises->files, project->assembly);
    g_autofree char *name = g_strconcat("an attribute or resource of ", project->name,
                                        is_open ? ", or something that its packages may reflect on," : NULL, NULL);
    basis_add(inquiry->basis, FACT_FIXED, name, compiled.key, digest_number(rest, is_open ? self->declarations : 0));
}

// No mutant's code can name what the tests declare.
static void note_declarations(Gathering *self, const Project *project, const Contents *contents) {
    self->versions = digest_number(self->versions, contents->version);
    for (guint i = 0; i < contents->types->len; i++) {
        const CompiledType *type = &g_array_index(contents->types, CompiledType, i);
        if (own_tests_of(self, project, type))
            continue;
        self->declarations = digest_number(digest_text(self->declarations, type->name), type->shape);
        self->declarations = digest_number(digest_number(self->declarations, type->loose_fields), type->nullability);
        for (guint j = 0; j < type->method_count; j++)
            self->declarations = digest_number(self->declarations, method_of(contents, type, j)->declaration);
    }
    for (guint i = 0; project != self->inquiry->rig->tests && i < contents->declarations->len; i++) {
        const Declaration *declaration = &g_array_index(contents->declarations, Declaration, i);
        namesakes_add(self->inquiry->namesakes, declaration->name, declaration->digest);
    }
}

void inquire_into_code(const Inquiry *self, gint *site_facts, gint *test_facts) {
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) classes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Gathering gathering = {self, site_facts, tests, classes, 0, 0};
    for (guint site = 0; site < self->baseline->site_count; site++)
        site_facts[site] = NO_FACT;
    add_tests(&gathering, test_facts);

    g_autofree Contents **all = g_new(Contents *, self->projects->len);
    for (guint i = 0; i < self->projects->len; i++) {
        const Project *project = self->projects->pdata[i];
        if ((all[i] = inquiry_read_assembly(self, project->assembly)))
            note_declarations(&gathering, project, all[i]);
    }
    for (guint i = 0; i < self->projects->len; i++) {
        add_project(&gathering, self->projects->pdata[i], all[i]);
        g_clear_pointer(&all[i], contents_free);
    }
}
