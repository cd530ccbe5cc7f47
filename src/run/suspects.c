#include "run/suspects.h"

#include <string.h>

#include "run/coverage.h"

// clang-format off
static const char *const patterns[] = {
    [TRUST_IF_REPEATED] = "\\bRandom\\b|\\.(Utc)?Now\\b|\\bnew Thread\\b|\\bTask\\.(Run|Factory)\\b|\\b(As)?Parallel\\b|\\bThreadPool\\b",
    [TRUST_IF_UNHURRIED] = "\\b(Stopwatch|TickCount(64)?|Sleep|Delay|CancelAfter|WaitAsync|SpinUntil|Timer|MaxTime|Timeout)\\b",
    [TRUST_IF_ALONE] = "\\b(TcpListener|HttpListener|UdpClient|Socket|UseUrls|Mutex|NamedPipeServerStream)\\b",
};
// clang-format on

typedef struct {
    GRegex *of_trust[G_N_ELEMENTS(patterns)];
} Signs;

static Trust judge_code(const Signs *signs, const char *code, gsize length) {
    Trust trust = TRUST_IF_ALONE;
    while (trust > TRUST_FULL && !g_regex_match_full(signs->of_trust[trust], code, (gssize)length, 0, 0, NULL, NULL))
        trust--;
    return trust;
}

static void lower_trust(Test *test, Trust trust) {
    test->trust = MAX(test->trust, trust);
}

// The index after a body that begins at this line: its lines are those that are indented further.
static guint end_of_body(char *const *lines, guint first) {
    gsize indent = strspn(lines[first], " \t");
    guint end = first + 1;
    while (lines[end] && (strspn(lines[end], " \t\r") > indent || !lines[end][strspn(lines[end], " \t\r")]))
        end++;
    return end;
}

// A test answers for its own body, and for all of its file that is in no test's body.
static void mark_by_file(Baseline *baseline, const char *path, const Selection *tests, const Signs *signs) {
    g_autofree char *code = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &code, &length, NULL) || judge_code(signs, code, length) == TRUST_FULL)
        return;
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    guint count = g_strv_length(lines);
    g_autofree Trust *of_line = g_new0(Trust, count);
    g_autofree gboolean *is_owned = g_new0(gboolean, count);
    for (guint row = 0; row < count; row++)
        of_line[row] = judge_code(signs, lines[row], strlen(lines[row]));
    for (guint i = 0; i < tests->len; i++) {
        guint first = roster_at(baseline->roster, selection_at(tests, i))->line - 1;
        for (guint row = first, end = first < count ? end_of_body(lines, first) : 0; row < end; row++) {
            lower_trust(&baseline->tests[selection_at(tests, i)], of_line[row]);
            is_owned[row] = TRUE;
        }
    }
    Trust shared = TRUST_FULL;
    for (guint row = 0; row < count; row++)
        shared = is_owned[row] ? shared : MAX(shared, of_line[row]);
    for (guint i = 0; i < tests->len; i++)
        lower_trust(&baseline->tests[selection_at(tests, i)], shared);
}

static void mark_by_test_files(Baseline *baseline, const Signs *signs) {
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (guint32 i = 0; i < baseline->test_count; i++) {
        char *path = roster_at(baseline->roster, i)->path;
        if (path && !g_hash_table_contains(by_path, path))
            g_hash_table_insert(by_path, path, selection_new());
        if (path)
            selection_add(g_hash_table_lookup(by_path, path), i);
        lower_trust(&baseline->tests[i], baseline->tests[i].is_unsteady ? TRUST_IF_REPEATED : TRUST_FULL);
    }
    GHashTableIter files;
    g_hash_table_iter_init(&files, by_path);
    for (gpointer path, tests; g_hash_table_iter_next(&files, &path, &tests);)
        mark_by_file(baseline, path, tests, signs);
}

// A member's code is known as far as its mutants span it, which for a body in braces is all of it.
static void mark_by_members(Baseline *baseline, Catalog *catalog, const Signs *signs) {
    const ResultFile *files = catalog_results(catalog)->files;
    const GPtrArray *mutants = catalog_mutants(catalog);
    for (guint first = 0, end = 0; first < mutants->len; first = end) {
        const Mutant *head = mutants->pdata[first];
        guint end_byte = 0;
        for (end = first; end < mutants->len && ((const Mutant *)mutants->pdata[end])->unit == head->unit; end++)
            end_byte = MAX(end_byte, ((const Mutant *)mutants->pdata[end])->result.end_byte);
        Trust trust = judge_code(signs, files[head->result.file].source + head->result.start_byte,
                                 end_byte - head->result.start_byte);
        for (guint i = first; trust != TRUST_FULL && i < end; i++) {
            g_auto(Coverage) coverage = coverage_of(baseline, mutants->pdata[i]);
            for (guint j = 0; j < coverage.tests->len; j++)
                lower_trust(&baseline->tests[selection_at(coverage.tests, j)], trust);
        }
    }
}

void suspects_mark(Baseline *baseline, Catalog *catalog) {
    Signs signs = {0};
    for (Trust trust = TRUST_IF_REPEATED; trust <= TRUST_IF_ALONE; trust++)
        signs.of_trust[trust] = g_regex_new(patterns[trust], G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    mark_by_test_files(baseline, &signs);
    mark_by_members(baseline, catalog, &signs);
    for (Trust trust = TRUST_IF_REPEATED; trust <= TRUST_IF_ALONE; trust++)
        g_regex_unref(signs.of_trust[trust]);
}

Trust suspects_judge_message(const char *message) {
    static const struct {
        const char *words;
        Trust trust;
    } signs[] = {
        {"already in use", TRUST_IF_ALONE},
        {"used by another process", TRUST_IF_ALONE},
        {"is locked", TRUST_IF_ALONE},
        {"SocketException", TRUST_IF_ALONE},
        {"Cannot allocate memory", TRUST_IF_ALONE},
        {"timed out", TRUST_IF_UNHURRIED},
        {"TimeoutException", TRUST_IF_UNHURRIED},
    };
    for (gsize i = 0; message && i < G_N_ELEMENTS(signs); i++)
        if (strstr(message, signs[i].words))
            return signs[i].trust;
    return TRUST_FULL;
}
