#include "report/advice.h"

#include <string.h>

#include "base/flat_text.h"
#include "base/words.h"
#include "report/mutant_text.h"

enum { LONGEST_QUOTE = 60 };

// Each ends "A test must ...". $0 is the original code, $1 the mutant's, and $m the method.
static const char at_boundary[] = "check the outcome when the two sides of `$0` are equal";
static const char at_pattern_boundary[] = "check the outcome for the very value in `$0`";
static const char on_other_input[] = "check the outcome on an input for which `$0` and `$1` differ";
static const char without_body[] = "check what $m returns or changes, since its whole body can be removed";
static const struct {
    const char *operators, *demand;
} demands[] = {
    {"arithmetic arithmetic-assign bitwise bitwise-assign",
     "check the exact result of `$0`, with operands for which `$1` gives another"},
    {"relational relational-pattern equality is-pattern",
     "check an outcome that depends on `$0`, on an input for which `$1` gives the opposite"},
    {"logical logical-pattern", "check the outcome when only one side of `$0` is true"},
    {"increment", "check the value that `$0` leaves behind"},
    {"unary", "check the sign of `$0`, with a value that is not zero"},
    {"negation", "check an outcome that depends on which way `$0` goes"},
    {"conditional", "check the result of `$0` once for each branch, with branches that differ"},
    {"coalesce", "check the result of `$0` both when its left side is null and when it is not"},
    {"checked", "make `$0` overflow, and expect the exception"},
    {"boolean-literal numeric-literal const-integer nullable-literal",
     "check an outcome that depends on this being `$0`, not `$1`"},
    {"string-literal interpolated-string string-empty", "check the exact text that comes of `$0`"},
    {"case-conversion string-comparison string-comparer",
     "use text that differs in letter case or by culture, so that `$0` and `$1` disagree"},
    {"culture-info format-provider", "check the result of `$0` under a culture that formats differently"},
    {"linq", "check the result on a sequence, such as an empty or a longer one, for which `$0` and `$1` differ"},
    {"collection object-initializer", "check the contents that `$0` gives"},
    {"statement block", "check what `$0` does, since it can be removed"},
    {"regex regex-options", "use a text that only one of `$0` and `$1` matches"},
};

// ">= => >", as against ">= => <"
static gboolean moves_boundary(const ResultMutant *mutant) {
    const char *arrow = strstr(mutant->change, " => ");
    return g_str_has_prefix(mutant->operator_id, "relational") && arrow && arrow[strlen(" => ")] == *mutant->change;
}

static const char *demand_of(const ResultMutant *mutant) {
    if (mutant->body_of)
        return without_body;
    if (moves_boundary(mutant))
        return g_str_equal(mutant->operator_id, "relational") ? at_boundary : at_pattern_boundary;
    const char *id = g_str_has_prefix(mutant->operator_id, "regex") ? "regex" : mutant->operator_id;
    for (gsize i = 0; i < G_N_ELEMENTS(demands); i++)
        if (words_have(demands[i].operators, id, strlen(id)))
            return demands[i].demand;
    return on_other_input;
}

char *advice_for(const Results *results, const ResultMutant *mutant) {
    if (mutant->status != STATUS_SURVIVED && mutant->status != STATUS_NO_COVERAGE)
        return NULL;
    g_autofree char *original = mutant_text_original(results, mutant);
    GString *sentence =
        g_string_new(mutant->status == STATUS_SURVIVED ? "A test must " : "A test must reach this code, and ");
    for (const char *at = demand_of(mutant); *at; at++) {
        if (*at != '$') {
            g_string_append_c(sentence, *at);
            continue;
        }
        at++;
        const char *text = *at == '0' ? original : *at == '1' ? mutant->replacement : mutant->body_of;
        g_autofree char *quote = text_flatten(text, LONGEST_QUOTE);
        g_string_append(sentence, quote);
    }
    return g_string_free(g_string_append_c(sentence, '.'), FALSE);
}
