// A filter is kept in postfix order, so that neither parsing nor evaluating it recurses.
#include "setup/test_filter.h"

#include <string.h>

#include "base/error.h"

#define SPECIAL "\\()&|=!~"

typedef struct {
    char join;              // '&' or '|'; 0 for a condition
    char *property, *value; // in folded case
    gboolean is_negated, is_partial;
    gsize start, comparison, end; // bytes of the text
} Step;

struct TestFilter {
    char *text;
    GArray *steps;
};

static void step_clear(gpointer step) {
    g_free(((Step *)step)->property);
    g_free(((Step *)step)->value);
}

// The first of `stops` from `at` on that no backslash escapes, or `end`.
static gsize find_unescaped(const char *text, gsize at, gsize end, const char *stops) {
    while (at < end && !strchr(stops, text[at]))
        at += text[at] == '\\' ? 2 : 1;
    return MIN(at, end);
}

// NULL if a backslash stands before something that needs none.
static char *fold_word(const char *text, gsize start, gsize end) {
    g_autoptr(GString) word = g_string_new(NULL);
    for (gsize at = start; at < end; at++) {
        if (text[at] == '\\' && (++at == end || !strchr(SPECIAL, text[at])))
            return NULL;
        g_string_append_c(word, text[at]);
    }
    return g_utf8_casefold(g_strstrip(word->str), -1);
}

// Like the other parts of the parser, returns what is wrong, or NULL.
static const char *add_condition(TestFilter *self, gsize start, gsize end) {
    const char *text = self->text;
    Step step = {.start = start, .comparison = find_unescaped(text, start, end, "=!~"), .end = end};
    gboolean is_bare = step.comparison == end;
    step.is_negated = !is_bare && text[step.comparison] == '!';
    gsize sign = step.comparison + step.is_negated;
    if (!is_bare && (sign == end || !strchr("=~", text[sign]) || find_unescaped(text, sign + 1, end, "=!~") < end))
        return "a condition takes one of =, !=, ~ and !~";
    step.is_partial = is_bare || text[sign] == '~';
    step.property = is_bare ? g_strdup("fullyqualifiedname") : fold_word(text, start, step.comparison);
    step.value = fold_word(text, is_bare ? start : sign + 1, end);
    g_array_append_val(self->steps, step);
    if (!step.property || !step.value)
        return "a backslash may stand only before one of " SPECIAL;
    return *step.property && *step.value ? NULL : "a condition lacks its property or its value";
}

// Moves waiting operators to the steps, for as long as they are among `joins`.
static void flush(TestFilter *self, GString *waiting, const char *joins) {
    while (waiting->len && strchr(joins, waiting->str[waiting->len - 1])) {
        g_array_append_vals(self->steps, &(Step){.join = waiting->str[waiting->len - 1]}, 1);
        g_string_truncate(waiting, waiting->len - 1);
    }
}

static const char *add_steps(TestFilter *self) {
    g_autoptr(GString) waiting = g_string_new(NULL);
    gboolean wants_operand = TRUE;
    gsize length = strlen(self->text);
    for (gsize at = 0; at < length; at++) {
        char sign = self->text[at];
        if (g_ascii_isspace(sign))
            continue;
        if (wants_operand == (strchr(")&|", sign) != NULL))
            return wants_operand ? "a condition is missing" : "an & or | is missing";
        wants_operand = strchr("(&|", sign) != NULL;
        if (sign == ')') {
            flush(self, waiting, "&|");
            if (waiting->len == 0)
                return "a ( is missing";
            g_string_truncate(waiting, waiting->len - 1);
        } else if (wants_operand) {
            flush(self, waiting, sign == '|' ? "&|" : sign == '&' ? "&" : "");
            g_string_append_c(waiting, sign);
        } else {
            gsize end = find_unescaped(self->text, at, length, "()&|");
            const char *fault = add_condition(self, at, end);
            if (fault)
                return fault;
            at = end - 1;
        }
    }
    flush(self, waiting, "&|");
    return wants_operand ? "a condition is missing" : waiting->len ? "a ) is missing" : NULL;
}

TestFilter *test_filter_parse(const char *text, GError **error) {
    g_autoptr(TestFilter) self = g_new(TestFilter, 1);
    *self = (TestFilter){g_utf8_make_valid(text, -1), g_array_new(FALSE, FALSE, sizeof(Step))};
    g_array_set_clear_func(self->steps, step_clear);
    const char *fault = add_steps(self);
    if (!fault)
        return g_steal_pointer(&self);
    fail(error, EXIT_USAGE, "'%s' is not a test filter: %s. Write one like 'Category!=Slow&FullyQualifiedName~Cart'.",
         self->text, fault);
    return NULL;
}

void test_filter_free(TestFilter *self) {
    g_free(self->text);
    g_array_unref(self->steps);
    g_free(self);
}

static gboolean condition_holds(const Step *step, const GPtrArray *folded) {
    for (guint i = 0; i + 1 < folded->len; i += 2) {
        const char *value = folded->pdata[i + 1];
        if (g_str_equal(folded->pdata[i], step->property) &&
            (step->is_partial ? strstr(value, step->value) != NULL : g_str_equal(value, step->value)))
            return !step->is_negated;
    }
    return step->is_negated;
}

gboolean test_filter_passes(const TestFilter *self, const char *const *properties) {
    g_autoptr(GPtrArray) folded = g_ptr_array_new_with_free_func(g_free);
    for (; *properties; properties++) {
        g_autofree char *valid = g_utf8_make_valid(*properties, -1);
        g_ptr_array_add(folded, g_utf8_casefold(valid, -1));
    }
    g_autofree gboolean *stack = g_new0(gboolean, self->steps->len);
    guint depth = 0;
    for (guint i = 0; i < self->steps->len; i++) {
        const Step *step = &g_array_index(self->steps, Step, i);
        if (!step->join) {
            stack[depth++] = condition_holds(step, folded);
            continue;
        }
        depth--;
        stack[depth - 1] = step->join == '&' ? stack[depth - 1] && stack[depth] : stack[depth - 1] || stack[depth];
    }
    return stack[0];
}

char *test_filter_with_synonyms(const TestFilter *self) {
    GString *text = g_string_new(NULL);
    gsize copied = 0;
    for (guint i = 0; i < self->steps->len; i++) {
        const Step *step = &g_array_index(self->steps, Step, i);
        if (step->join || (!g_str_equal(step->property, "category") && !g_str_equal(step->property, "testcategory")))
            continue;
        g_autofree char *rest = g_strndup(self->text + step->comparison, step->end - step->comparison);
        g_string_append_len(text, self->text + copied, (gssize)(step->start - copied));
        g_string_append_printf(text, "(Category%s%cTestCategory%s)", rest, step->is_negated ? '&' : '|', rest);
        copied = step->end;
    }
    return g_string_free(g_string_append(text, self->text + copied), FALSE);
}
