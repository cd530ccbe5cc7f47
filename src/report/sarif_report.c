#include "report/sarif_report.h"

#include "report/mutant_text.h"
#include "report/sarif.h"

static guint rule_of(GArray *rules, const ResultMutant *mutant, GPtrArray *texts) {
    for (guint i = 0; i < rules->len; i++)
        if (g_str_equal(g_array_index(rules, SarifRule, i).id, mutant->operator_id))
            return i;
    char *summary = g_strdup_printf("The tests miss a mutant of the '%s' operator.", mutant->operator_id);
    g_ptr_array_add(texts, summary);
    SarifRule rule = {mutant->operator_id, SARIF_WARNING, summary, NULL,
                      "Add a test that fails with this change. 'allele show ID' prints the change, the tests that "
                      "reach it, and what a test would have to check."};
    return g_array_append_val(rules, rule)->len - 1;
}

gboolean sarif_report_write(const Report *report, const char *path, GError **error) {
    const Results *results = report->results;
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(SarifRule));
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(SarifFinding));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        char *message = mutant_text_finding(mutant);
        if (!message)
            continue;
        g_ptr_array_add(texts, message);
        SarifFinding finding = {rule_of(rules, mutant, texts),
                                mutant->status == STATUS_SURVIVED ? SARIF_WARNING : SARIF_NOTE,
                                message,
                                results->files[mutant->file].path,
                                mutant->start,
                                mutant->end,
                                mutant->id};
        g_array_append_val(findings, finding);
    }
    SarifLog log = {results->project_root, (const SarifRule *)rules->data, (const SarifFinding *)findings->data,
                    rules->len, findings->len};
    return sarif_write(&log, path, error);
}
