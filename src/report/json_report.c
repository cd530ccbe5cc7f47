// Writes the JSON report as a stream: a tree of ten million test ids would take gigabytes. Each mutant and each test
// has a line of its own, so that two reports diff cleanly. A test's id is its index.
#include "report/json_report.h"

#include "base/json_value.h"

typedef struct {
    const Results *results;
    JsonSetting setting;
    ReportFile *file;
    GPtrArray *test_ids; // quoted once each
} Writer;

typedef const char *PathOf(const Results *results, guint index);
typedef void PutItem(const Writer *self, guint index);

static void put_string(const Writer *self, const char *text) {
    g_autoptr(json_object) string = json_text_new(text ? text : "");
    const char *quoted = json_compact(string);
    if (self->setting == JSON_IN_HTML) {
        g_auto(GStrv) parts = g_strsplit(quoted, "<", -1);
        g_autofree char *inert = g_strjoinv("\\u003c", parts);
        report_file_put(self->file, inert);
    } else {
        report_file_put(self->file, quoted);
    }
}

// For any member but an object's first. NULL leaves it out.
static void put_member(const Writer *self, const char *key, const char *text) {
    if (!text)
        return;
    report_file_printf(self->file, ",\"%s\":", key);
    put_string(self, text);
}

static void put_test_ids(const Writer *self, const char *key, const guint32 *tests, guint count) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(ids, ',');
        g_string_append(ids, g_ptr_array_index(self->test_ids, tests[i]));
    }
    report_file_printf(self->file, ",\"%s\":[%s]", key, ids->str);
}

static void put_mutant(const Writer *self, guint index) {
    const ResultMutant *mutant = &self->results->mutants[index];
    report_file_put(self->file, "{\"id\":");
    put_string(self, mutant->id);
    put_member(self, "mutatorName", mutant->name);
    put_member(self, "operatorId", mutant->operator_id);
    put_member(self, "bodyOf", mutant->body_of);
    put_member(self, "description", mutant->change);
    put_member(self, "replacement", mutant->replacement);
    report_file_printf(self->file,
                       ",\"location\":{\"start\":{\"line\":%u,\"column\":%u},\"end\":{\"line\":%u,\"column\":%u}}",
                       mutant->start.line, mutant->start.column, mutant->end.line, mutant->end.column);
    put_member(self, "status", status_name(mutant->status));
    put_member(self, "statusReason", mutant->reason);
    report_file_printf(self->file, ",\"static\":%s", mutant->carries_state ? "true" : "false");
    guint killer_count = 0;
    const guint32 *killers = result_killers(mutant, &killer_count);
    put_test_ids(self, "killedBy", killers, killer_count);
    if (mutant->killed_by_count > 0)
        report_file_put(self->file, ",\"allKillers\":true");
    put_test_ids(self, "coveredBy", mutant->covered_by, mutant->covered_by_count);
    report_file_put(self->file, "}");
}

static void put_test(const Writer *self, guint index) {
    const ResultTest *test = &self->results->tests[index];
    report_file_printf(self->file, "{\"id\":%s", (const char *)g_ptr_array_index(self->test_ids, index));
    put_member(self, "name", test->name);
    if (test->line > 0)
        report_file_printf(self->file, ",\"location\":{\"start\":{\"line\":%u,\"column\":1}}", test->line);
    report_file_put(self->file, "}");
}

static const char *path_of_mutant(const Results *results, guint index) {
    return results->files[results->mutants[index].file].path;
}

static const char *path_of_test(const Results *results, guint index) {
    return results->tests[index].path;
}

static int compare_paths(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data) {
    return g_strcmp0(a, b);
}

// Maps each path to the array of its items' indexes. Two projects may share a file, and a key must not repeat.
static GTree *group_by_path(const Results *results, guint count, PathOf *path_of) {
    GTree *groups = g_tree_new_full(compare_paths, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < count; i++) {
        const char *path = path_of(results, i);
        GArray *group = g_tree_lookup(groups, path);
        if (!group) {
            group = g_array_new(FALSE, FALSE, sizeof(guint));
            g_tree_insert(groups, (gpointer)path, group);
        }
        g_array_append_val(group, i);
    }
    return groups;
}

static void open_group(const Writer *self, GTreeNode *node) {
    report_file_put(self->file, g_tree_node_previous(node) ? ",\n" : "\n");
    put_string(self, g_tree_node_key(node));
    report_file_put(self->file, ":{");
}

static void close_group(const Writer *self, const char *key, const GArray *group, PutItem *put) {
    report_file_printf(self->file, "\"%s\":[", key);
    for (guint i = 0; i < group->len; i++) {
        report_file_put(self->file, i > 0 ? ",\n" : "\n");
        put(self, g_array_index(group, guint, i));
    }
    report_file_put(self->file, "]}");
}

static void put_files(const Writer *self) {
    const Results *results = self->results;
    g_autoptr(GTree) groups = group_by_path(results, results->mutant_count, path_of_mutant);
    for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node)) {
        const GArray *group = g_tree_node_value(node);
        open_group(self, node);
        report_file_put(self->file, "\"language\":\"cs\"");
        put_member(self, "source", results->files[results->mutants[g_array_index(group, guint, 0)].file].source);
        report_file_put(self->file, ",");
        close_group(self, "mutants", group, put_mutant);
    }
}

static void put_test_files(const Writer *self) {
    g_autoptr(GTree) groups = group_by_path(self->results, self->results->test_count, path_of_test);
    for (GTreeNode *node = g_tree_node_first(groups); node; node = g_tree_node_next(node)) {
        open_group(self, node);
        close_group(self, "tests", g_tree_node_value(node), put_test);
    }
}

// The schema leaves the content of "config" to the tool.
static void put_shard(const Writer *self, const ShardMark *shard) {
    report_file_printf(self->file, ",\n\"config\":{\"shard\":{\"version\":%d,\"index\":%u,\"count\":%u",
                       SHARD_MARK_VERSION, shard->place.index, shard->place.count);
    put_member(self, "sources", shard->sources);
    put_member(self, "settings", shard->settings);
    put_member(self, "mutants", shard->mutants);
    report_file_put(self->file, "}}");
}

void json_report_put(const Report *report, JsonSetting setting, ReportFile *file) {
    const Results *results = report->results;
    g_autoptr(GPtrArray) test_ids = g_ptr_array_new_full(results->test_count, g_free);
    for (guint i = 0; i < results->test_count; i++)
        g_ptr_array_add(test_ids, g_strdup_printf("\"%u\"", i));
    Writer writer = {results, setting, file, test_ids};

    report_file_printf(file,
                       "{\"schemaVersion\":\"2\",\"thresholds\":{\"high\":%u,\"low\":%u},"
                       "\"framework\":{\"name\":\"allele\",\"version\":\"" ALLELE_VERSION "\"}",
                       report->thresholds.high, report->thresholds.low);
    put_member(&writer, "projectRoot", results->project_root);
    if (results->shard)
        put_shard(&writer, results->shard);
    report_file_put(file, ",\n\"files\":{");
    put_files(&writer);
    report_file_put(file, "},\n\"testFiles\":{");
    put_test_files(&writer);
    report_file_put(file, "}}\n");
}

gboolean json_report_write(const Report *report, const char *path, GError **error) {
    g_autoptr(ReportFile) file = report_file_new(path, error);
    if (!file)
        return FALSE;
    json_report_put(report, JSON_ALONE, file);
    return report_file_commit(file, error);
}
