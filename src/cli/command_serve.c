// The Mutation Server Protocol, of stryker-mutator/editor-plugins: its methods, and its two channels.
#include "cli/commands.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "cli/command_line.h"
#include "cli/workbench.h"
#include "platform/files.h"
#include "serve/mutant_files.h"
#include "serve/rpc.h"
#include "serve/targets.h"

// The VS Code extension takes no other.
#define PROTOCOL_VERSION "0.4.0"

typedef struct {
    Workbench *workbench;
    Console *console;
    const char *folder;
} Server;

typedef struct {
    const Server *server;
    Link *link;
    Targets *targets;
    json_object *result;
    GHashTable *told; // the Status last sent for each id
} Question;

static json_object *configure(gpointer data, G_GNUC_UNUSED Link *link, json_object *params, GError **error) {
    json_object *given = json_object_object_get(params, "configFilePath");
    if (given && !json_object_is_type(given, json_type_string)) {
        rpc_refuse(error, "configFilePath", "a string");
        return NULL;
    }
    // That is what the extension sends when its setting is empty.
    const char *path = json_object_get_string_len(given) > 0 ? json_object_get_string(given) : NULL;
    if (!workbench_configure(((Server *)data)->workbench, path, error))
        return NULL;
    json_object *result = json_object_new_object();
    json_set_text(result, "version", PROTOCOL_VERSION);
    return result;
}

static gboolean wants(gpointer data, const Results *found, const ResultMutant *mutant) {
    return targets_have(((Question *)data)->targets, found, mutant);
}

// A file without mutants is named too, or the editor would keep those that it had.
static gboolean list_mutants(Question *self, Job *job, GError **error) {
    Report report = {catalog_results(job->catalog), .folder = self->server->folder};
    for (guint i = 0; i < job->plan->targets->len; i++) {
        g_autoptr(Survey) survey = job_survey(job, job->plan->targets->pdata[i], error);
        if (!survey)
            return FALSE;
        FOR_FILES(file, survey)
            if (targets_name_file(self->targets, file->source->path))
                mutant_files_add_file(self->result, &report, file->source->path);
    }
    catalog_close(job->catalog);
    report.results = catalog_results(job->catalog);
    for (guint i = 0; i < report.results->mutant_count; i++)
        if (wants(self, report.results, &report.results->mutants[i]))
            mutant_files_add(self->result, &report, &report.results->mutants[i]);
    return TRUE;
}

// Takes `files`.
static gboolean send_progress(const Question *self, json_object *files, GError **error) {
    return rpc_notify(self->link, "reportMutationTestProgress", files) ||
           fail(error, EXIT_INTERRUPTED, "The editor has gone.");
}

static gboolean hear(gpointer data, const Results *known, const ResultMutant *verdict, GError **error) {
    Question *self = data;
    json_object *files = mutant_files_new();
    mutant_files_add_result(files, &(Report){known, .folder = self->server->folder}, verdict);
    g_hash_table_insert(self->told, g_strdup(verdict->id), GUINT_TO_POINTER(verdict->status));
    return send_progress(self, files, error);
}

// One last notification has the verdicts that needed no test.
static gboolean conclude(gpointer data, const Results *results, GError **error) {
    Question *self = data;
    Report report = {results, .folder = self->server->folder};
    g_autoptr(json_object) news = NULL;
    for (guint i = 0; i < results->mutant_count; i++) {
        const ResultMutant *mutant = &results->mutants[i];
        mutant_files_add_result(self->result, &report, mutant);
        if (GPOINTER_TO_UINT(g_hash_table_lookup(self->told, mutant->id)) != mutant->status)
            mutant_files_add_result(news = news ? news : mutant_files_new(), &report, mutant);
    }
    return !news || send_progress(self, g_steal_pointer(&news), error);
}

static gboolean test_mutants(Question *self, Job *job, GError **error) {
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->told = told;
    return command_run_errand(job, &(Errand){wants, NULL, hear, conclude, self}, error);
}

static json_object *answer(const Server *server, Link *link, json_object *params,
                           gboolean (*work)(Question *, Job *, GError **), GError **error) {
    g_autoptr(Targets) targets = targets_new(params, server->folder, error);
    if (!targets)
        return NULL;
    g_autoptr(json_object) result = mutant_files_new();
    GError *failure = NULL;
    Job *job = workbench_begin(server->workbench, &failure);
    if (job) {
        targets_limit(targets, job->plan->targets, job->scope);
        work(&(Question){server, link, targets, result, NULL}, job, &failure);
    }
    workbench_finish(server->workbench, failure);
    if (!failure)
        return g_steal_pointer(&result);
    console_error(server->console, failure->message);
    g_propagate_error(error, failure);
    return NULL;
}

static json_object *discover(gpointer data, Link *link, json_object *params, GError **error) {
    return answer(data, link, params, list_mutants, error);
}

static json_object *mutation_test(gpointer data, Link *link, json_object *params, GError **error) {
    return answer(data, link, params, test_mutants, error);
}

static const RpcMethod methods[] = {
    {"configure", configure}, {"discover", discover}, {"mutationTest", mutation_test}, {0}};

static gboolean serve_socket(const Options *options, Server *server, GError **error) {
    if (!options_has(options, "--port"))
        return fail(error, EXIT_USAGE, "Something is missing. Write 'allele serve socket --port N'.");
    g_autoptr(Listener) listener = listener_new(options->address, options->port, error);
    if (!listener)
        return FALSE;
    console_note(server->console, "Listening on port %u of %s.", listener_port(listener), options->address);
    for (Link *link; (link = listener_accept(listener)); link_free(link))
        rpc_serve(&(RpcServer){methods, server, .is_wary = TRUE}, link);
    return TRUE;
}

static gboolean serve_stdio(G_GNUC_UNUSED const Options *options, Server *server, G_GNUC_UNUSED GError **error) {
    g_autoptr(Link) link = link_of_stdio();
    rpc_serve(&(RpcServer){methods, server, .is_wary = FALSE}, link);
    return TRUE;
}

static gboolean serve(const Options *given, Console *console, gboolean (*listen)(const Options *, Server *, GError **),
                      GError **error) {
    // The protocol puts a server's own flags after "--".
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *const *word = given->words; *word; word++)
        if (!g_str_equal(*word, "--"))
            g_ptr_array_add(words, *word);
    g_ptr_array_add(words, NULL);
    g_autoptr(Options) options = command_line_parse((char *const *)words->pdata, error);
    if (!options)
        return FALSE;
    if (options->arguments->len > 0)
        return fail(error, EXIT_USAGE, "'%s' follows no flag. 'allele serve --help' lists them.",
                    (const char *)options->arguments->pdata[0]);
    g_autoptr(Workbench) workbench = workbench_new(words, console);
    g_autofree char *folder = files_resolve(".");
    interrupt_catch();
    return listen(options, &(Server){workbench, console, folder}, error);
}

gboolean command_serve_stdio(const Options *options, Console *console, GError **error) {
    return serve(options, console, serve_stdio, error);
}

gboolean command_serve_socket(const Options *options, Console *console, GError **error) {
    return serve(options, console, serve_socket, error);
}
