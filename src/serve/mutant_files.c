#include "serve/mutant_files.h"

#include "report/advice.h"
#include "report/mutant_text.h"

// Thousands of tests may reach each of thousands of mutants.
enum { MOST_TESTS_NAMED = 100 };

json_object *mutant_files_new(void) {
    json_object *self = json_object_new_object();
    json_add_object(self, "files");
    return self;
}

json_object *mutant_files_add_file(json_object *self, const Report *report, const char *path) {
    g_autofree char *relative = mutant_text_path(report, path);
    g_autofree char *key = g_utf8_make_valid(relative, -1);
    json_object *files = json_object_object_get(self, "files"), *file = json_object_object_get(files, key);
    return file ? json_object_object_get(file, "mutants") : json_add_array(json_add_object(files, key), "mutants");
}

static void add_position(json_object *location, const char *key, Position position) {
    json_object *object = json_add_object(location, key);
    json_set_number(object, "line", position.line);
    json_set_number(object, "column", position.column);
}

json_object *mutant_files_add(json_object *self, const Report *report, const ResultMutant *mutant) {
    json_object *item =
        json_add_object(mutant_files_add_file(self, report, report->results->files[mutant->file].path), NULL);
    json_set_text(item, "id", mutant->id);
    json_set_text(item, "mutatorName", mutant->name);
    json_set_text(item, "description", mutant->change);
    json_set_text(item, "replacement", mutant->replacement);
    json_object *location = json_add_object(item, "location");
    add_position(location, "start", mutant->start);
    add_position(location, "end", mutant->end);
    return item;
}

static void add_tests(json_object *item, const char *key, const Results *results, const guint32 *tests, guint count) {
    json_object *names = json_add_array(item, key);
    for (guint i = 0; i < MIN(count, (guint)MOST_TESTS_NAMED); i++)
        json_object_array_add(names, json_text_new(results->tests[tests[i]].name));
}

void mutant_files_add_result(json_object *self, const Report *report, const ResultMutant *mutant) {
    json_object *item = mutant_files_add(self, report, mutant);
    g_autofree char *advice = advice_for(report->results, mutant);
    guint killer_count = 0;
    const guint32 *killers = result_killers(mutant, &killer_count);
    json_set_text(item, "status", status_name(mutant->status));
    json_set_text(item, "statusReason", mutant->reason ? mutant->reason : advice);
    json_object_object_add(item, "static", json_object_new_boolean(mutant->carries_state));
    add_tests(item, "coveredBy", report->results, mutant->covered_by, mutant->covered_by_count);
    add_tests(item, "killedBy", report->results, killers, killer_count);
}
