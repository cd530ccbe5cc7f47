#include "run/suspects.h"

#include <string.h>

#include "run/coverage.h"

// clang-format off
static const char *const patterns[] = {
    [TRUST_IF_REPEATED] = "\\bRandom\\b|\\.(Utc)?Now\\b|\\bnew Thread\\b|\\bTask\\.(Run|Factory)\\b|\\b(As)?Parallel\\b|\\bThreadPool\\b",
    [TRUST_IF_ALONE] = "\\b(Stopwatch|TickCount(64)?|Sleep|Delay|CancelAfter|WaitAsync|SpinUntil|Timer|MaxTime|Timeout|"
                       "TcpListener|HttpListener|UdpClient|Socket|UseUrls|Mutex|NamedPipeServerStream)\\b",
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

static void mark_by_test_files(Baseline *baseline, const Signs *signs) {
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < baseline->test_count; i++) {
        char *path = roster_at(baseline->roster, i)->path;
        g_autofree char *code = NULL;
        gsize length = 0;
        if (path && !g_hash_table_contains(by_path, path) && g_file_get_contents(path, &code, &length, NULL))
            g_hash_table_insert(by_path, path, GUINT_TO_POINTER(judge_code(signs, code, length)));
        lower_trust(&baseline->tests[i], path ? GPOINTER_TO_UINT(g_hash_table_lookup(by_path, path)) : TRUST_FULL);
        lower_trust(&baseline->tests[i], baseline->tests[i].is_unsteady ? TRUST_IF_REPEATED : TRUST_FULL);
    }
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
    g_autoptr(GRegex) chance = g_regex_new(patterns[TRUST_IF_REPEATED], G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) company = g_regex_new(patterns[TRUST_IF_ALONE], G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    Signs signs = {{[TRUST_IF_REPEATED] = chance, [TRUST_IF_ALONE] = company}};
    mark_by_test_files(baseline, &signs);
    mark_by_members(baseline, catalog, &signs);
}

Trust suspects_judge_message(const char *message) {
    static const char *const signs[] = {
        "already in use",  "used by another process", "is locked", "timed out", "TimeoutException",
        "SocketException", "Cannot allocate memory"};
    for (gsize i = 0; message && i < G_N_ELEMENTS(signs); i++)
        if (strstr(message, signs[i]))
            return TRUST_IF_ALONE;
    return TRUST_FULL;
}
