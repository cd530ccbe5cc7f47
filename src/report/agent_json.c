// The list of mutants is streamed: a tree of all of them would take many times the memory of its text.
#include "report/agent_json.h"

#include "base/json_value.h"
#include "report/advice.h"
#include "report/mutant_text.h"
#include "report/weak_spots.h"

static json_object *root_new(void) {
    json_object *root = json_object_new_object();
    json_set_number(root, "version", AGENT_JSON_VERSION);
    return root;
}

static void set_place(json_object *object, const Report *report, const char *path, guint line) {
    g_autofree char *file = mutant_text_path(report, path);
    json_set_text(object, "file", file);
    if (line > 0)
        json_set_number(object, "line", line);
}

static void set_mutant(json_object *object, const Report *report, const ResultMutant *mutant) {
    g_autofree char *advice = advice_for(report->results, mutant);
    json_set_text(object, "id", mutant->id);
    json_set_text(object, "status", status_name(mutant->status));
    set_place(object, report, report->results->files[mutant->file].path, mutant->start.line);
    json_set_number(object, "column", mutant->start.column);
    json_set_text(object, "operator", mutant->operator_id);
    json_set_text(object, "change", mutant->change);
    json_set_text(object, "reason", mutant->reason);
    json_set_text(object, "advice", advice);
}

static json_object *add_test(json_object *list, const Report *report, const ResultTest *test) {
    json_object *item = json_add_object(list, NULL);
    json_set_text(item, "name", test->name);
    set_place(item, report, test->path, test->line);
    return item;
}

static void add_tests(json_object *object, const char *key, const Report *report, const guint32 *tests, guint count) {
    json_object *list = json_add_array(object, key);
    for (guint i = 0; i < count; i++)
        add_test(list, report, &report->results->tests[tests[i]]);
}

static gboolean needs_action(Status status) {
    return status == STATUS_SURVIVED || status == STATUS_NO_COVERAGE || status == STATUS_RUNTIME_ERROR;
}

static void append_with_mutants(GString *out, json_object *root, const Report *report, gboolean has_all) {
    g_string_append(out, json_compact(root));
    g_string_append(g_string_truncate(out, out->len - 1), ",\"mutants\":[");
    const char *separator = "";
    for (guint i = 0; i < report->results->mutant_count; i++) {
        if (!has_all && !needs_action(report->results->mutants[i].status))
            continue;
        g_autoptr(json_object) item = json_object_new_object();
        set_mutant(item, report, &report->results->mutants[i]);
        g_string_append(g_string_append(out, separator), json_compact(item));
        separator = ",";
    }
    g_string_append(out, "]}\n");
}

static void set_score(json_object *root, Score score) {
    guint hundredths = score.scored > 0 ? score_hundredths(score) : 0;
    g_autofree char *digits = g_strdup_printf("%u.%02u", hundredths / 100, hundredths % 100);
    json_object_object_add(root, "score",
                           score.scored > 0 ? json_object_new_double_s(hundredths / 100.0, digits) : NULL);
    json_object *counts = json_add_object(root, "counts");
    for (Status status = 0; status < STATUS_COUNT; status++)
        json_set_number(counts, status_name(status), score.counts[status]);
}

static void add_hollow_methods(json_object *root, const Report *report) {
    g_autoptr(GArray) methods = weak_spots_hollow_methods(report->results);
    json_object *list = json_add_array(root, "hollowMethods");
    for (guint i = 0; i < methods->len; i++) {
        const HollowMethod *method = &g_array_index(methods, HollowMethod, i);
        json_object *item = json_add_object(list, NULL);
        json_set_text(item, "name", method->removal->body_of);
        set_place(item, report, report->results->files[method->removal->file].path, method->removal->start.line);
        json_set_text(item, "id", method->removal->id);
        json_object_object_add(item, "proved", json_object_new_boolean(method->is_proved));
    }
}

static void add_idle_tests(json_object *root, const Report *report) {
    g_autoptr(GArray) tests = weak_spots_idle_tests(report->results);
    json_object *list = tests ? json_add_array(root, "idleTests") : NULL;
    for (guint i = 0; tests && i < tests->len; i++) {
        const IdleTest *idle = &g_array_index(tests, IdleTest, i);
        json_set_number(add_test(list, report, idle->test), "reaches", idle->reached);
    }
}

void agent_json_append_summary(GString *out, G_GNUC_UNUSED const Screen *screen, const Report *report) {
    g_autoptr(json_object) root = root_new();
    set_score(root, score_of(report->results));
    add_hollow_methods(root, report);
    add_idle_tests(root, report);
    append_with_mutants(out, root, report, FALSE);
}

void agent_json_append_retried(GString *out, G_GNUC_UNUSED const Screen *screen, const Report *report) {
    g_autoptr(json_object) root = root_new();
    set_score(root, score_of(report->results));
    append_with_mutants(out, root, report, TRUE);
}

void agent_json_append_list(GString *out, G_GNUC_UNUSED const Screen *screen, const Report *report) {
    g_autoptr(json_object) root = root_new();
    append_with_mutants(out, root, report, TRUE);
}

void agent_json_append_detail(GString *out, G_GNUC_UNUSED const Screen *screen, const Report *report) {
    const ResultMutant *mutant = report->results->mutants;
    g_autoptr(json_object) root = root_new();
    g_autofree char *original = mutant_text_original(report->results, mutant);
    g_autofree char *diff = mutant_text_diff(report, mutant);
    guint killer_count = 0;
    const guint32 *killers = result_killers(mutant, &killer_count);
    set_mutant(root, report, mutant);
    json_set_number(root, "endLine", mutant->end.line);
    json_set_number(root, "endColumn", mutant->end.column);
    json_set_text(root, "original", original);
    json_set_text(root, "replacement", mutant->replacement);
    json_set_text(root, "diff", diff);
    add_tests(root, "coveredBy", report, mutant->covered_by, mutant->covered_by_count);
    add_tests(root, "killedBy", report, killers, killer_count);
    g_string_append_printf(out, "%s\n", json_compact(root));
}
