// The server's framing and JSON-RPC, on good, damaged and random input.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "serve/framer.h"
#include "serve/rpc.h"
#include "serve/targets.h"

enum { SEED = 9, ROUNDS = 3000 };

// Each body in brackets, with '!' for a malformed header and '+' for one that is too large.
static char *frames_of(const char *stream, gsize size, GRand *chance) {
    g_autoptr(Framer) framer = framer_new();
    GString *frames = g_string_new(NULL);
    for (gsize at = 0, count = 0; at < size; at += count) {
        count = chance ? (gsize)g_rand_int_range(chance, 1, 40) : size;
        count = MIN(count, size - at);
        framer_feed(framer, stream + at, count);
        const char *body = NULL;
        gsize length = 0;
        for (FrameState state; (state = framer_next(framer, &body, &length)) != FRAME_INCOMPLETE;) {
            g_autofree char *text = state == FRAME_READY ? g_utf8_make_valid(body, (gssize)length) : NULL;
            if (text)
                g_string_append_printf(frames, "[%s]", text);
            else
                g_string_append_c(frames, state == FRAME_MALFORMED ? '!' : '+');
        }
    }
    return g_string_free(frames, FALSE);
}

static void cuts_messages_and_finds_the_next_after_a_fault(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"Content-Length: 2\r\n\r\néContent-Length: 0\r\n\r\n", "[é][]"},
        {"content-length:1\nContent-Type: a/b; charset=utf-8\n\na\r\n", "[a]"},
        {"Content-Length: 3\r\n\r\nab", ""},
        {"\xEF\xBB\xBF"
         "Content-Length: 1\r\n\r\na",
         "![a]"},
        {"Content-Length: 1\r\n\r\nabcContent-Length: 1\r\n\r\nd", "[a]![d]"},
        {"Content-Length: -1\r\n\r\nContent-Length: 1\r\n\r\na", "![a]"},
        {"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", "![ab]"},
        {"Content-Type: a\r\n\r\n{}Content-Length: 1\r\n\r\na", "![a]"},
        {"Content-Length: 67108865\r\n\r\nContent-Length: 1\r\n\r\na", "+[a]"},
        {"Content-Length: 99999999999999999999\r\n\r\n", "!"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *frames = frames_of(cases[i][0], strlen(cases[i][0]), NULL);
        assert_string_equal(frames, cases[i][1]);
    }
    g_autofree char *endless = g_strnfill(100 * (gsize)MOST_HEADER_BYTES, 'a');
    g_autofree char *frames = frames_of(endless, strlen(endless), NULL);
    assert_string_equal(frames, "+");
}

static GString *jumble(GRand *chance, const char *const *pieces, gint32 count) {
    GString *text = g_string_new(NULL);
    for (gint32 left = g_rand_int_range(chance, 1, 30); left > 0; left--) {
        gint32 piece = g_rand_int_range(chance, -1, count);
        if (piece < 0)
            g_string_append_c(text, (char)g_rand_int(chance));
        else
            g_string_append(text, pieces[piece]);
    }
    return text;
}

static void frames_do_not_depend_on_how_bytes_arrive(G_GNUC_UNUSED void **state) {
    static const char *const pieces[] = {
        "Content-Length:", "Content-Length: 3\r\n\r\n", "\r\n", "\n", "\r", " ", "7", "A: b", "{}"};
    GRand *chance = g_rand_new_with_seed(SEED);
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) stream = jumble(chance, pieces, G_N_ELEMENTS(pieces));
        // The filler completes any body, or overflows the header, that the jumble has left open.
        g_string_append_printf(stream, "%*s\n\nContent-Length: 3\r\n\r\nend", round % 10 ? 800 : 8000, "?");
        g_autofree char *whole = frames_of(stream->str, stream->len, NULL);
        g_autofree char *parts = frames_of(stream->str, stream->len, chance);
        assert_string_equal(parts, whole);
        assert_true(round % 10 || g_str_has_suffix(whole, "[end]"));
    }
    g_rand_free(chance);
}

static json_object *read_targets(G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED Link *link, json_object *params,
                                 GError **error) {
    g_autoptr(Targets) targets = targets_new(params, ALLELE_SOURCE_DIR, error);
    return targets ? json_object_new_object() : NULL;
}

static const RpcServer server = {.methods = (const RpcMethod[]){{"discover", read_targets}, {0}}};

static void answers_by_the_rules_of_json_rpc(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"{\"id\":\"a\",\"method\":\"discover\"}", "\"id\":\"a\",\"result\":{}"},
        {"{\"id\":0,\"method\":\"discover\",\"params\":null}\r\n", "\"id\":0,\"result\":{}"},
        {"{\"id\":1,\"method\":\"discover\",\"params\":[]}", "\"id\":1,\"error\":{\"code\":-32602"},
        {"{\"id\":1,\"method\":\"other\"}", "\"id\":1,\"error\":{\"code\":-32601"},
        {"{\"id\":1,\"method\":4}", "\"id\":1,\"error\":{\"code\":-32600"},
        {"{\"id\":{},\"method\":\"discover\"}", "\"id\":null,\"error\":{\"code\":-32600"},
        {"[]", "-32600"},
        {"null", "-32600"},
        {"", "\"id\":null,\"error\":{\"code\":-32700"},
        {"{\"id\":1,\"method\":\"discover\"}}", "-32700"},
        {"{\"id\":\"\xFF\",\"method\":\"discover\"}", "-32700"},
        {"{\"method\":\"$/cancelRequest\"}", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_object) reply = rpc_answer(&server, NULL, cases[i][0], strlen(cases[i][0]));
        if (cases[i][1] ? !reply || !strstr(json_compact(reply), cases[i][1]) : reply != NULL)
            fail_msg("%s gave %s", cases[i][0], json_compact(reply));
    }
}

static json_object *random_leaf(GRand *chance) {
    static const char *const leaves[] = {"null",     "-1",    "1e99", "4294967296", "\"\"",
                                         "\"src/\"", "\"/\"", "[]",   "{}",         "true"};
    return json_tokener_parse(leaves[g_rand_int_range(chance, 0, G_N_ELEMENTS(leaves))]);
}

static void any_parameters_get_a_result_or_a_refusal(G_GNUC_UNUSED void **state) {
    static const char request[] =
        "{'id':1,'method':'discover','params':{'mutants':{'src':{'mutants':[{'id':'a'}]}},'files':[{'path':'src',"
        "'range':{'start':{'line':1,'column':1},'end':{'line':2,'column':1}}}]}}";
    static const char *const places[] = {
        "mutants",      "mutants/src",   "mutants/src/mutants", "mutants/src/mutants/0/id", "files",
        "files/0/path", "files/0/range", "files/0/range/end",   "files/0/range/start/line"};
    GRand *chance = g_rand_new_with_seed(SEED);
    for (guint round = 0; round < ROUNDS; round++) {
        g_autoptr(json_object) message = json_tokener_parse(request);
        g_autofree char *place =
            g_strconcat("/params/", places[g_rand_int_range(chance, 0, G_N_ELEMENTS(places))], NULL);
        assert_int_equal(json_pointer_set(&message, place, random_leaf(chance)), 0);
        if (g_rand_boolean(chance))
            json_object_object_del(json_object_object_get(message, "params"), "mutants");
        g_autofree char *body = g_strdup(json_compact(message));
        g_autoptr(json_object) reply = rpc_answer(&server, NULL, body, strlen(body));
        assert_true(json_typed(reply, "result", json_type_object) || strstr(json_compact(reply), "-32602"));

        gsize length = strlen(body);
        body[g_rand_int_range(chance, 0, (gint32)length)] = (char)g_rand_int(chance);
        g_autoptr(json_object) other = rpc_answer(&server, NULL, body, length);
        assert_true(!other || g_utf8_validate(json_compact(other), -1, NULL));
    }
    g_rand_free(chance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_messages_and_finds_the_next_after_a_fault),
        cmocka_unit_test(frames_do_not_depend_on_how_bytes_arrive),
        cmocka_unit_test(answers_by_the_rules_of_json_rpc),
        cmocka_unit_test(any_parameters_get_a_result_or_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
