#include "run/outcome.h"

#include "run/suspects.h"

// The limits are generous: a harmless mutant may run many times as long, or turn no rounds of a loop into thousands.
enum {
    STEP_FACTOR = 100,
    STEP_FLOOR = 10 * 1000 * 1000,
    BUSY_STEP_FLOOR = 100 * 1000,
    CLOCK_FACTOR = 4,
    BUSY_CLOCK_FACTOR = 2,
    CLOCK_FLOOR_SECONDS = 5,
    BUSY_CLOCK_FLOOR_SECONDS = 1,
    HARMLESS_QUEUE_US = 20 * 1000,
    MEMORY_FACTOR = 2,
    MEMORY_FLOOR_BYTES = 400 * 1024 * 1024,
};

static gint64 clock_us(const Baseline *baseline, gint64 cost_us, gint64 usual_seconds, gdouble usual_factor) {
    return (baseline->patience_us ? baseline->patience_us : usual_seconds * G_TIME_SPAN_SECOND) +
           (gint64)((baseline->clock_factor > 0 ? baseline->clock_factor : usual_factor) * (gdouble)cost_us);
}

Limits outcome_allow(const Baseline *baseline, const Selection *selection, Switchboard *switchboard) {
    gint64 steps = baseline->setup_steps;
    gint64 cost_us = 0;
    gboolean is_unsteady = FALSE;
    for (guint i = 0; i < (selection ? selection->len : baseline->test_count); i++) {
        const Test *test = &baseline->tests[selection ? selection_at(selection, i) : i];
        steps += test->steps;
        cost_us += test->worst_us;
        is_unsteady |= test->is_unsteady;
    }
    // A test that runs first pays for the initializers that another one ran in the baseline.
    steps = STEP_FACTOR * steps + 2 * baseline->shared_steps +
            FREE_VISITS * MIN(steps + baseline->shared_steps, baseline->site_count);
    cost_us += baseline->setup_us;
    switchboard_allow_steps(switchboard, is_unsteady ? G_MAXINT64 : STEP_FLOOR + steps);
    return (Limits){
        .clock_us = clock_us(baseline, cost_us, CLOCK_FLOOR_SECONDS, CLOCK_FACTOR),
        .memory_bytes = MEMORY_FLOOR_BYTES + MEMORY_FACTOR * baseline->peak_bytes,
        .busy_clock_us = clock_us(baseline, cost_us, BUSY_CLOCK_FLOOR_SECONDS, BUSY_CLOCK_FACTOR),
        .busy_steps = is_unsteady ? G_MAXINT64 : BUSY_STEP_FLOOR + steps,
    };
}

// The first of the baseline's tests with this one's method, or NO_TEST.
static gint number_in_baseline(const Baseline *baseline, const Roster *own, gint test) {
    if (test == NO_TEST || own == baseline->roster)
        return test;
    for (guint i = 0; i < baseline->test_count; i++)
        if (g_str_equal(roster_at(baseline->roster, i)->method, roster_at(own, test)->method))
            return (gint)i;
    return NO_TEST;
}

static void send_run(Host *host, const Baseline *baseline, const Roster *own, const Selection *selection) {
    g_autoptr(Selection) all_that_run = !selection && baseline->left_out->len ? selection_new() : NULL;
    for (guint32 test = 0; all_that_run && test < baseline->test_count; test++)
        if (baseline->tests[test].runs)
            selection_add(all_that_run, test);
    selection = selection ? selection : all_that_run;
    g_autoptr(GString) command = g_string_new(selection ? "run\tstop" : "run\tstop\tall");
    g_autoptr(GHashTable) methods = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; selection && i < selection->len; i++) {
        if (own == baseline->roster)
            g_string_append_printf(command, "\t%u", selection_at(selection, i));
        else
            g_hash_table_add(methods, roster_at(baseline->roster, selection_at(selection, i))->method);
    }
    for (guint i = 0; own != baseline->roster && i < own->len; i++)
        if (g_hash_table_contains(methods, roster_at(own, i)->method))
            g_string_append_printf(command, "\t%u", i);
    host_send(host, "%s", command->str);
}

Outcome outcome_of_run(Host *host, gboolean has_discovered, const Baseline *baseline, const Selection *selection,
                       const Limits *limits) {
    Outcome self = {.test = NO_TEST, .started = selection_new()};
    gint64 began = g_get_monotonic_time();
    g_autoptr(Roster) discovered = roster_new();
    Reply reply = has_discovered ? (Reply){.kind = REPLY_DONE} : roster_discover(discovered, host, limits);
    const Roster *own = has_discovered || roster_matches(discovered, baseline->roster) ? baseline->roster : discovered;
    gint64 test_began = began;
    if (reply.kind == REPLY_DONE) {
        send_run(host, baseline, own, selection);
        while ((reply = host_receive(host, limits)).kind == REPLY_LINE) {
            self.test = number_in_baseline(baseline, own, roster_number(own, reply.fields[0]));
            if (self.test != NO_TEST)
                selection_add(self.started, (guint32)self.test);
            if (g_str_equal(reply.word, "fail"))
                break;
            self.test = g_str_equal(reply.word, "start") ? self.test : NO_TEST;
            test_began = g_get_monotonic_time();
        }
    }
    self.ending = reply.kind;
    self.took_us = g_get_monotonic_time() - began;
    self.test_us = self.took_us - (test_began - began);
    if (reply.kind == REPLY_LINE || reply.kind == REPLY_ERROR)
        self.message = g_utf8_make_valid(reply.fields[reply.kind == REPLY_LINE], -1);
    gboolean is_timed = suspects_judge_message(self.message) == TRUST_IF_UNHURRIED ||
                        (self.test != NO_TEST && baseline->tests[self.test].trust == TRUST_IF_UNHURRIED);
    self.was_hurried = is_timed && host_queued_us(host) > HARMLESS_QUEUE_US + self.took_us / 10;
    return self;
}

gboolean outcome_may_be_accident(const Outcome *self) {
    return self->ending == REPLY_CRASHED || self->ending == REPLY_TOO_SLOW;
}

char *outcome_reason(const char *message) {
    enum { LONGEST_REASON = 300 };
    return g_utf8_substring(message, 0, MIN(g_utf8_strlen(message, -1), LONGEST_REASON));
}

void outcome_clear(Outcome *self) {
    g_clear_pointer(&self->message, g_free);
    g_clear_pointer(&self->started, g_array_unref);
}
