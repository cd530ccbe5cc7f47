#include "run/suite_pass.h"

#include <string.h>

#include "base/error.h"

enum { LOG_BYTES_SHOWN = 1500 };

typedef struct {
    SuitePass *pass;
    Station *station;
    Host *host;
    const Limits *limits;
    guint started;
} Stepper;

static GArray *hits_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Hit));
}

void suite_pass_free(SuitePass *self) {
    for (guint i = 0; self->tests && i < self->roster->len; i++) {
        g_array_unref(self->tests[i].hits);
        g_free(self->tests[i].failure);
    }
    g_free(self->tests);
    g_array_unref(self->roster);
    g_array_unref(self->discovery_hits);
    g_array_unref(self->fixture_hits);
    g_ptr_array_unref(self->writes);
    g_free(self->stray_failure);
    g_free(self);
}

static char *log_path(const Station *station) {
    return g_build_filename(station->folder, "host.log", NULL);
}

// What the host said of its failure. The caller frees it.
static char *explain(const Station *station, Reply reply) {
    if (reply.kind == REPLY_ERROR)
        return g_strdup(reply.fields[0]);
    g_autofree char *path = log_path(station);
    g_autoptr(GMappedFile) log = g_mapped_file_new(path, FALSE, NULL);
    gsize length = log ? g_mapped_file_get_length(log) : 0;
    gsize shown = MIN(length, LOG_BYTES_SHOWN);
    return g_strdup_printf("The test process stopped.\n%.*s", (int)shown,
                           length ? g_mapped_file_get_contents(log) + length - shown : "");
}

// Starts a host that has discovered the tests.
static SuitePass *begin(Stepper *self, const char *record, GError **error) {
    g_autoptr(SuitePass) pass = g_new(SuitePass, 1);
    *pass = (SuitePass){roster_new(), .discovery_hits = hits_new(), .fixture_hits = hits_new(), .writes = writes_new()};
    g_autofree char *log = log_path(self->station);
    gint64 began = g_get_monotonic_time();
    g_clear_pointer(&self->host, host_free);
    if (!workspace_restore(self->station->workspace, self->station->clean, error) ||
        !(self->host = station_start_host(self->station, log, error)))
        return NULL;
    if (record)
        host_do(self->host, "record", record);
    Reply reply = roster_discover(pass->roster, self->host, self->limits);
    if (reply.kind != REPLY_DONE) {
        g_autofree char *reason = explain(self->station, reply);
        fail(error, strstr(reason, "install or update .NET") ? EXIT_NO_SDK : EXIT_TESTS_FAILED,
             "The tests of %s cannot be listed. %s\nCheck that 'dotnet test' passes.", self->station->rig->tests->name,
             reason);
        return NULL;
    }
    pass->discovery_us = g_get_monotonic_time() - began;
    switchboard_harvest(self->station->switchboard, pass->discovery_hits);
    pass->tests = g_new0(TestRecord, pass->roster->len + 1);
    for (guint i = 0; i < pass->roster->len; i++)
        pass->tests[i].hits = hits_new();
    return g_steal_pointer(&pass);
}

static void note_failure(SuitePass *pass, gint test, const char *message) {
    char **failure = test == NO_TEST ? &pass->stray_failure : &pass->tests[test].failure;
    *failure = *failure ? *failure : g_utf8_make_valid(message, -1);
    pass->failure_count++;
}

// Follows a run to its end, and tells whether the host lives. What happens between tests counts for `owner`.
static gboolean follow_run(Stepper *self, gint owner) {
    SuitePass *pass = self->pass;
    gint running = owner;
    gboolean has_started = FALSE;
    for (gint64 since = g_get_monotonic_time();;) {
        Reply reply = host_receive(self->host, self->limits);
        gint64 took_us = g_get_monotonic_time() - since;
        *(running == NO_TEST ? &pass->fixture_us : &pass->tests[running].cost_us) += took_us;
        if (has_started && running != NO_TEST)
            pass->tests[running].own_us += took_us;
        switchboard_harvest(self->station->switchboard,
                            running == NO_TEST ? pass->fixture_hits : pass->tests[running].hits);
        if (writes_take(pass->writes, self->station->folder) && running != NO_TEST)
            pass->tests[running].writes_outside = TRUE;
        if (reply.kind == REPLY_DONE)
            return TRUE;
        if (reply.kind != REPLY_LINE) {
            g_autofree char *reason = explain(self->station, reply);
            note_failure(pass, running, reason);
            return FALSE;
        }

        gint test = roster_number(pass->roster, reply.fields[0]);
        has_started = g_str_equal(reply.word, "start");
        running = owner == NO_TEST && has_started ? test : owner;
        if (g_str_equal(reply.word, "fail"))
            note_failure(pass, owner == NO_TEST ? test : owner, reply.fields[1]);
        if (test != NO_TEST) {
            pass->tests[test].passed |= g_str_equal(reply.word, "pass");
            pass->tests[test].position = pass->tests[test].position ? pass->tests[test].position : ++self->started;
        }
        since = g_get_monotonic_time();
        host_acknowledge(self->host);
    }
}

// It runs only while the host wants no processor.
static gint64 idle_clock_us(const Host *host) {
    return g_get_monotonic_time() - host_busy_us(host) - host_queued_us(host);
}

SuitePass *suite_pass_forward(Station *station, const Selection *left_out, const char *record, GError **error) {
    Stepper self = {.station = station, .limits = &(Limits){0}};
    self.pass = begin(&self, record, error);
    if (self.pass) {
        g_autoptr(GString) tests = g_string_new(left_out->len ? "" : "\tall");
        for (guint32 test = 0; left_out->len && test < self.pass->roster->len; test++)
            if (!selection_has(left_out, test))
                g_string_append_printf(tests, "\t%u", test);
        gint64 idle_before_us = idle_clock_us(self.host);
        host_send(self.host, "run\tstep%s", tests->str);
        if (follow_run(&self, NO_TEST)) {
            self.pass->idle_us = idle_clock_us(self.host) - idle_before_us;
            self.pass->peak_bytes = host_peak_bytes(self.host);
            host_do(self.host, "save", NULL);
            roster_locate(self.pass->roster, self.host);
        }
    }
    g_clear_pointer(&self.host, host_free);
    return self.pass;
}

static gint compare_positions(gconstpointer a, gconstpointer b, gpointer pass) {
    const TestRecord *tests = ((const SuitePass *)pass)->tests;
    return (gint)tests[*(const gint *)a].position - (gint)tests[*(const gint *)b].position;
}

SuitePass *suite_pass_reverse(Station *station, const SuitePass *forward, const Limits *limits, GError **error) {
    Stepper self = {.station = station, .limits = limits};
    self.pass = begin(&self, NULL, error);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(gint));
    for (gint test = 0; self.pass && test < (gint)self.pass->roster->len; test++)
        g_array_append_val(order, test);
    if (self.pass && forward && roster_matches(forward->roster, self.pass->roster)) {
        g_array_sort_with_data(order, compare_positions, (gpointer)forward);
        while (order->len && forward->tests[g_array_index(order, gint, 0)].position == 0)
            g_array_remove_index(order, 0);
    }

    for (guint i = order->len; self.pass && i-- > 0;) {
        host_send(self.host, "run\tstep\t%d", g_array_index(order, gint, i));
        if (follow_run(&self, g_array_index(order, gint, i)) || i == 0)
            continue;
        g_autoptr(SuitePass) restarted = begin(&self, NULL, error);
        if (!restarted)
            g_clear_pointer(&self.pass, suite_pass_free);
    }
    g_clear_pointer(&self.host, host_free);
    return self.pass;
}

gboolean suite_pass_kept_order(const SuitePass *self) {
    guint latest = 0;
    for (const TestRecord *test = self->tests; test < self->tests + self->roster->len; test++) {
        if (!test->passed)
            continue;
        if (test->position < latest)
            return FALSE;
        latest = test->position;
    }
    return TRUE;
}
