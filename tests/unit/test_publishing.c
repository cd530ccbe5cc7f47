// What goes out of the machine, when it is sent again, and what must stay in.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/glob.h"
#include "base/interrupt.h"
#include "net/reply.h"
#include "platform/secrets.h"
#include "platform/time_cap.h"
#include "pr/check_run.h"
#include "report/dashboard.h"
#include "report/markdown_report.h"

#define WORDS(...) ((char *[]){__VA_ARGS__, NULL})

static void markdown_has_a_row_for_each_file(G_GNUC_UNUSED void **state) {
    static const ResultFile files[] = {{"a|b.cs", ""}, {"`c`.cs", ""}};
    static const ResultMutant mutants[] = {{.status = STATUS_KILLED},
                                           {.status = STATUS_TIMEOUT},
                                           {.status = STATUS_SURVIVED},
                                           {.file = 1, .status = STATUS_IGNORED}};
    g_autoptr(GString) text = g_string_new(NULL);
    markdown_report_append(text, &(Results){.files = files, .mutants = mutants, .mutant_count = 4});
    assert_string_equal(text->str, "## Mutation score: 66.67%\n\n"
                                   "| File | Score | Killed | Survived | No coverage | Timeout | Compile errors "
                                   "| Runtime errors | Ignored | Mutants |\n"
                                   "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n"
                                   "| `a\\|b.cs` | 66.67% | 1 | 1 | 0 | 1 | 0 | 0 | 0 | 3 |\n"
                                   "| `` `c`.cs `` | N/A | 0 | 0 | 0 | 0 | 0 | 0 | 1 | 1 |\n"
                                   "| **All files** | 66.67% | 1 | 1 | 0 | 1 | 0 | 0 | 1 | 4 |\n");
}

static void the_longest_texts_stay_within_the_limits_of_github(G_GNUC_UNUSED void **state) {
    enum { COUNT = 2000 };
    g_autofree char *ticks = g_strnfill(1000, '`');
    g_autofree ResultMutant *mutants = g_new(ResultMutant, COUNT);
    g_autoptr(GPtrArray) actionable = g_ptr_array_new(), files = g_ptr_array_new();
    for (guint i = 0; i < COUNT; i++) {
        mutants[i] = (ResultMutant){.id = "1", .file = i % 2, .name = ticks, .change = ticks, .replacement = ticks};
        mutants[i].status = STATUS_SURVIVED;
        g_ptr_array_add(actionable, &mutants[i]);
        g_ptr_array_add(files, ticks);
    }
    Results results = {.files = (ResultFile[]){{ticks, ""}, {ticks, ""}}, .mutants = mutants, .mutant_count = COUNT};
    Evidence evidence = {
        {"core", files, ticks, 1}, &results, score_of(&results), actionable, .paths = WORDS(ticks, ticks)};
    g_autofree char *summary = check_run_job_summary(&evidence);
    g_autoptr(json_object) check = check_run_new(&evidence, "abc", NULL);
    g_autoptr(json_object) annotations = check_run_annotations(&evidence);
    json_object *output = json_typed(check, "output", json_type_object);
    assert_in_range(strlen(summary), 900000, 1024 * 1024);
    assert_true(g_str_has_suffix(summary, " more.\n"));
    assert_in_range(strlen(json_text(output, "summary")), 50000, 65535);
    assert_in_range(strlen(json_text(output, "text")), 50000, 65535);
    assert_int_equal(json_length(annotations), 500);
    assert_non_null(strstr(json_text(output, "summary"), "Only the first 500 survivors"));
    assert_in_range(g_utf8_strlen(json_text(json_object_array_get_idx(annotations, 0), "title"), -1), 1, 255);
}

static void waits_follow_the_reply(G_GNUC_UNUSED void **state) {
    const struct {
        Reply reply;
        gboolean is_rate_limit, is_outage;
        gint64 second_wait;
    } cases[] = {
        {{403, WORDS("retry-after: 7", "X-RateLimit-Remaining: 0", "X-RateLimit-Reset: 1030"), ""}, TRUE, FALSE, 7},
        {{403, WORDS("x-ratelimit-remaining: 0", "x-ratelimit-reset: 1030"), ""}, TRUE, FALSE, 31},
        {{429, WORDS("x-ratelimit-remaining: 0", "x-ratelimit-reset: 5"), ""}, TRUE, FALSE, 1},
        {{403, WORDS("X-RateLimit-Remaining: 9"), "You have exceeded a secondary rate limit."}, TRUE, FALSE, 120},
        {{429, WORDS("Retry-After: soon"), ""}, TRUE, FALSE, 120},
        {{403, WORDS("X-RateLimit-Remaining: 9", "X-RateLimit-Reset: 1030"), "Not accessible"}, FALSE, FALSE, 2},
        {{502, NULL, ""}, FALSE, TRUE, 2},
        {{NO_REPLY, NULL, "Connection refused"}, FALSE, TRUE, 2},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(reply_is_rate_limit(&cases[i].reply), cases[i].is_rate_limit);
        assert_int_equal(reply_is_outage(&cases[i].reply), cases[i].is_outage);
        assert_int_equal(reply_seconds_to_wait(&cases[i].reply, 1, 1000), cases[i].second_wait);
    }
}

static void a_remote_gives_the_project_and_never_its_password(G_GNUC_UNUSED void **state) {
    static const char *const remotes[] = {"https://git.example/shop/cart", "https://me:p@ss@git.example/shop/cart.git/",
                                          "git@git.example:shop/cart.git", "ssh://git@git.example:22/shop/cart.git"};
    for (gsize i = 0; i < G_N_ELEMENTS(remotes); i++) {
        g_autofree char *project = dashboard_project_of(remotes[i]);
        assert_string_equal(project, "git.example/shop/cart");
    }
    assert_null(dashboard_project_of("/srv/cart.git"));
    assert_null(dashboard_project_of("file:///srv/cart.git"));
}

static void a_file_name_is_no_pattern(G_GNUC_UNUSED void **state) {
    g_autofree char *pattern = glob_escape("/r/[id] *?{é}.cs");
    g_autoptr(GRegex) glob = glob_compile(pattern, NULL);
    assert_true(g_regex_match(glob, "/r/[id] *?{é}.cs", 0, NULL));
    assert_false(g_regex_match(glob, "/r/[id] ab{é}.cs", 0, NULL));
}

static void a_secret_leaves_no_trace(G_GNUC_UNUSED void **state) {
    static char variable[] = "SHOP_KEY=secret";
    char flag[] = "--key=secret", other[] = "run";
    putenv(variable);
    g_autofree char *value = secret_take("SHOP_KEY");
    secret_blot(WORDS(other, flag), value);
    assert_string_equal(value, "secret");
    assert_null(getenv("SHOP_KEY"));
    assert_memory_equal(variable, "SHOP_KEY=\0\0\0\0\0\0", sizeof variable);
    assert_string_equal(flag, "--key=******");
    assert_string_equal(other, "run");
}

static int exit_code_at_time_cap(gboolean catches_interrupts) {
    pid_t child = fork();
    if (child == 0) {
        if (catches_interrupts)
            interrupt_catch();
        time_cap_start(1, "The test's time is up, as it should be.", 42);
        pause();
        _exit(interrupt_is_pending() && time_cap_stop() ? 43 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WEXITSTATUS(status);
}

static void the_time_cap_interrupts_or_else_exits(G_GNUC_UNUSED void **state) {
    assert_int_equal(exit_code_at_time_cap(FALSE), 42);
    assert_int_equal(exit_code_at_time_cap(TRUE), 43);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(markdown_has_a_row_for_each_file),
        cmocka_unit_test(the_longest_texts_stay_within_the_limits_of_github),
        cmocka_unit_test(waits_follow_the_reply),
        cmocka_unit_test(a_remote_gives_the_project_and_never_its_password),
        cmocka_unit_test(a_file_name_is_no_pattern),
        cmocka_unit_test(a_secret_leaves_no_trace),
        cmocka_unit_test(the_time_cap_interrupts_or_else_exits),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
