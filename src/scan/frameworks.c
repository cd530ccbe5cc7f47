#include "scan/frameworks.h"

#include <string.h>

#include "base/words.h"
#include "scan/data_source.h"
#include "scan/marks.h"

#define TUNIT(name) " T:TUnit.Core." name
#define XUNIT(name) " T:Xunit." name
#define NUNIT(name) " T:NUnit.Framework." name
#define MSTEST(name) " T:Microsoft.VisualStudio.TestTools.UnitTesting." name

typedef struct {
    const Framework *framework;
    const CallGraph *graph;
    const Symbol *test;
} Counter;

// Attributes are lists for marks.h.
struct Framework {
    const char *name;
    const char *assembly; // how the names of its assemblies start, in any letter case
    const char *markers;
    const char *sources;     // all that add cases. The next two are among them, and any other adds at least one
    const char *single_rows; // each is one case
    const char *named_rows;  // each names a member that holds the cases
    const char *not_sources;
    Rows rows;
    // Takes the sum of the sources, or NULL if there is none.
    Cases (*finish)(const Counter *counter, const Cases *sum);
};

static Cases named_length(const Counter *self, const Mark *mark) {
    return data_source_length(data_source_find(self->graph, self->test, mark), self->framework->rows);
}

static Cases listed_values(const Mark *mark) {
    Cases values = EXACTLY(0);
    for (guint i = 0; i < mark->arguments->len; i++) {
        const MarkArgument *argument = &g_array_index(mark->arguments, MarkArgument, i);
        values = cases_sum(values, EXACTLY(*argument->name ? argument->length : 0));
    }
    return values.count ? values : AT_LEAST_ONE;
}

static gboolean read_integer(const Mark *mark, const char *name, gint64 *number) {
    const MarkArgument *argument = mark_argument(mark, name);
    return argument && g_ascii_string_to_signed(argument->value, 10, G_MININT32, G_MAXINT32, number, NULL);
}

static Cases range_length(const Mark *mark) {
    gint64 from = 0;
    gint64 to = 0;
    if (!read_integer(mark, "from", &from) || !read_integer(mark, "to", &to))
        return AT_LEAST_ONE;
    gint64 step = from <= to ? 1 : -1;
    if ((mark_argument(mark, "step") && !read_integer(mark, "step", &step)) || step == 0 || (to - from) / step < 0)
        return AT_LEAST_ONE;
    return cases_sum(EXACTLY(1), EXACTLY((guint64)((to - from) / step)));
}

static Cases values_of_mark(const Counter *self, const Mark *mark) {
    gint64 count = 0;
    if (mark_is_exactly(mark, NUNIT("ValuesAttribute")) ||
        (mark_is_exactly(mark, TUNIT("MatrixAttribute") TUNIT("MatrixAttribute`1")) &&
         !mark_argument(mark, "Excluding")))
        return listed_values(mark);
    if (mark_is_exactly(mark, NUNIT("RangeAttribute")))
        return range_length(mark);
    if (mark_is_exactly(mark, NUNIT("RandomAttribute")) && read_integer(mark, "count", &count) && count >= 0)
        return EXACTLY((guint64)count);
    return mark_is(mark, NUNIT("ValueSourceAttribute")) ? named_length(self, mark) : AT_LEAST_ONE;
}

static Cases over_parameters(const Counter *self, Cases (*combine)(Cases, Cases)) {
    Cases all = EXACTLY(1);
    for (guint parameter = 1; parameter <= self->test->parameter_count; parameter++) {
        Cases values = EXACTLY(0);
        gboolean has_source = FALSE;
        FOR_ITEMS(const Mark, mark, self->test->marks) {
            if (mark->parameter == parameter &&
                mark_is(mark, NUNIT("Interfaces.IParameterDataSource") TUNIT("MatrixAttribute"))) {
                values = cases_sum(values, values_of_mark(self, mark));
                has_source = TRUE;
            }
        }
        all = combine(all, has_source ? values : AT_LEAST_ONE);
    }
    return all;
}

static Cases finish_tunit(const Counter *self, const Cases *sum) {
    const Symbol *test = self->test;
    Cases cases = sum ? *sum : test->parameter_count ? AT_LEAST_ONE : EXACTLY(1);
    if (symbol_mark(test, TUNIT("MatrixDataSourceAttribute"))) {
        gboolean excludes = symbol_mark(test, TUNIT("MatrixExclusionAttribute")) != NULL;
        cases = cases_sum(sum ? *sum : EXACTLY(0), excludes ? AT_LEAST_ONE : over_parameters(self, cases_product));
    }
    cases.is_lower_bound |= symbol_mark(test->container, self->framework->sources) != NULL;
    return cases;
}

static Cases finish_xunit(const Counter *self, const Cases *sum) {
    const Mark *marker = symbol_mark(self->test, self->framework->markers);
    Cases cases = sum ? *sum : EXACTLY(!mark_is_exactly(marker, XUNIT("TheoryAttribute")));
    cases.is_lower_bound |= !mark_is_exactly(marker, XUNIT("FactAttribute") XUNIT("TheoryAttribute"));
    return cases;
}

static Cases finish_nunit(const Counter *self, const Cases *sum) {
    if (symbol_mark(self->test, NUNIT("TheoryAttribute")))
        return AT_LEAST_ONE;
    if (sum)
        return *sum;
    gboolean is_pairwise = symbol_mark(self->test, NUNIT("PairwiseAttribute")) != NULL;
    gboolean is_sequential = symbol_mark(self->test, NUNIT("SequentialAttribute")) != NULL;
    Cases cases = over_parameters(self, is_pairwise || is_sequential ? cases_greater : cases_product);
    cases.is_lower_bound |= is_pairwise;
    return cases;
}

static Cases finish_mstest(G_GNUC_UNUSED const Counter *self, const Cases *sum) {
    return sum ? *sum : EXACTLY(1);
}

// clang-format off
static const Framework frameworks[] = {
    {"TUnit", "TUnit", TUNIT("BaseTestAttribute"),
     TUNIT("IDataSourceAttribute") TUNIT("IDataAttribute") TUNIT("ArgumentsAttribute") TUNIT("MethodDataSourceAttribute"),
     TUNIT("ArgumentsAttribute") TUNIT("ArgumentsAttribute`1"), TUNIT("MethodDataSourceAttribute"),
     TUNIT("MatrixDataSourceAttribute"), ROWS_LITERAL, finish_tunit},
    {"XunitV2", "xunit.core", XUNIT("FactAttribute@xunit.core"),
     XUNIT("Sdk.DataAttribute"), XUNIT("InlineDataAttribute"), XUNIT("MemberDataAttribute"), "", ROWS_ANY, finish_xunit},
    {"XunitV3", "xunit.v3.core", XUNIT("FactAttribute@xunit.v3.core") XUNIT("v3.IFactAttribute"),
     XUNIT("v3.IDataAttribute"), XUNIT("InlineDataAttribute"), XUNIT("MemberDataAttribute"), "", ROWS_ANY, finish_xunit},
    {"NUnit", "nunit", NUNIT("Interfaces.ITestBuilder") NUNIT("Interfaces.ISimpleTestBuilder"),
     NUNIT("Interfaces.ITestBuilder"), NUNIT("TestCaseAttribute"), NUNIT("TestCaseSourceAttribute"),
     NUNIT("CombiningStrategyAttribute"), ROWS_ANY, finish_nunit},
    {"MSTest", "MSTest.TestFramework Microsoft.VisualStudio.TestPlatform.TestFramework", MSTEST("TestMethodAttribute"),
     MSTEST("ITestDataSource") MSTEST("DataSourceAttribute"), MSTEST("DataRowAttribute"), MSTEST("DynamicDataAttribute"), "", ROWS_ANY, finish_mstest},
};
// clang-format on

const Framework *framework_of(const Symbol *method) {
    for (gsize i = 0; *method->id == 'M' && method->container && method->source && i < G_N_ELEMENTS(frameworks); i++)
        if (symbol_mark(method, frameworks[i].markers))
            return &frameworks[i];
    return NULL;
}

Cases framework_cases(const Framework *self, const CallGraph *graph, const Symbol *test) {
    const Counter counter = {self, graph, test};
    Cases sum = EXACTLY(0);
    gboolean has_source = FALSE;
    FOR_ITEMS(const Mark, mark, test->marks) {
        if (mark->parameter || !mark_is(mark, self->sources) || mark_is(mark, self->not_sources))
            continue;
        has_source = TRUE;
        sum = cases_sum(sum, mark_is(mark, self->single_rows)  ? EXACTLY(1)
                             : mark_is(mark, self->named_rows) ? named_length(&counter, mark)
                                                               : AT_LEAST_ONE);
    }
    return self->finish(&counter, has_source ? &sum : NULL);
}

guint framework_bit(const char *name) {
    for (gsize i = 0; i < G_N_ELEMENTS(frameworks); i++)
        if (g_ascii_strcasecmp(frameworks[i].name, name) == 0)
            return 1U << i;
    return 0;
}

const char *framework_name(const Framework *self) {
    return self->name;
}

gboolean is_framework_assembly(const char *name) {
    for (gsize i = 0; i < G_N_ELEMENTS(frameworks); i++)
        if (words_begin(frameworks[i].assembly, name))
            return TRUE;
    return FALSE;
}

gboolean is_test_hook(const Symbol *method) {
    return symbol_mark(method, TUNIT("HookAttribute") NUNIT("SetUpAttribute") NUNIT("TearDownAttribute")
                                   NUNIT("OneTimeSetUpAttribute") NUNIT("OneTimeTearDownAttribute")
                                       MSTEST("TestInitializeAttribute") MSTEST("TestCleanupAttribute")
                                           MSTEST("ClassInitializeAttribute") MSTEST("ClassCleanupAttribute")) != NULL;
}
