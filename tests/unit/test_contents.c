// Tests the digests of compiled code on a real assembly: the test host, which `make` has built.
#include "assembly/contents.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#include "assembly/body.h"
#include "assembly/helpers.h"

static GByteArray *read_host(void) {
    char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(ALLELE_SOURCE_DIR "/build/lib/host/Allele.Host.dll", &bytes, &size, NULL));
    return g_byte_array_new_take((guint8 *)bytes, size);
}

static Contents *contents_of(const guint8 *bytes, gsize size) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    return contents_new(bytes, size, "/a", own);
}

// How many methods have other code in the file than in `before`.
static guint count_changed(const Contents *before, const GByteArray *file) {
    g_autoptr(Contents) after = contents_of(file->data, file->len);
    guint count = 0;
    assert_int_equal(after->methods->len, before->methods->len);
    for (guint i = 0; i < after->methods->len; i++)
        count += g_array_index(after->methods, CompiledMethod, i).code !=
                 g_array_index(before->methods, CompiledMethod, i).code;
    return count;
}

// Also for a lambda, which has no digest of its own.
static void a_change_to_any_body_shows_in_its_members(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) file = read_host();
    g_autoptr(Contents) before = contents_of(file->data, file->len);
    Image image = image_of(file->data, file->len);
    g_autoptr(Metadata) metadata = metadata_new(&image);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    guint lambdas = 0;
    for (Token method = token_of(TABLE_METHOD, 1); metadata_has(metadata, method); method++) {
        Extent code = body_of(metadata, method).code;
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(gsize));
        while (code.size > 0) {
            Instruction instruction = body_take_instruction(&image, &code);
            // A wrong size in the table of operands would soon give tokens that are none.
            assert_true(!instruction.has_token || instruction.opcode == OPCODE_LOAD_STRING ||
                        metadata_has(metadata, instruction.token));
            Extent text = instruction.opcode == OPCODE_LOAD_STRING ? metadata_literal(metadata, instruction.token)
                                                                   : (Extent){0, 0};
            g_array_append_vals(places, text.size ? &text.at : &instruction.bytes.at, 1);
        }
        if (places->len == 0 ||
            helper_is_type(metadata, metadata_parent(metadata, method)) != helper_is_named_method(metadata, method))
            continue;
        gsize place = g_array_index(places, gsize, g_rand_int_range(random, 0, (gint)places->len));
        file->data[place] ^= 1;
        assert_in_range(count_changed(before, file), 1, before->methods->len / 4);
        file->data[place] ^= 1;
        lambdas += helper_is_named_method(metadata, method);
    }
    assert_true(lambdas > 5);
}

static void serial_numbers_do_not_count_in_names(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *one, *other;
        gboolean are_same;
    } pairs[] = {
        {"<Add>b__3_0", "<Add>b__12_0", TRUE},
        {"<Add>b__3_0", "<Add>b__3_1", FALSE},
        {"<Add>b__0", "<Add>b__1", FALSE},
        {"<Add>d__3`1", "<Add>d__4`1", TRUE},
        {"<Add2>d__3", "<Add3>d__3", FALSE},
        {"<Add>g__Local|3_0", "<Add>g__Local|4_0", TRUE},
        {"<>c__DisplayClass3_0", "<>c__DisplayClass4_0", TRUE},
        {"<>f__AnonymousType0`2", "<>f__AnonymousType1`2", TRUE},
        {"<0>__Parse", "<1>__Parse", TRUE},
        {"Case1_2", "Case3_2", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        if ((helper_digest_name(0, pairs[i].one) == helper_digest_name(0, pairs[i].other)) != pairs[i].are_same)
            fail_msg("%s and %s", pairs[i].one, pairs[i].other);
}

// The sanitizers are the judge. Most damage goes to the tables, and the rest anywhere.
static void damaged_files_are_read_or_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) file = read_host();
    Image image = image_of(file->data, file->len);
    Extent tables = image_stream(&image, "#~");
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint read = 0, refused = 0;
    for (guint round = 0; round < 400; round++) {
        gsize size = round % 10 ? file->len : (gsize)g_rand_int_range(random, 1, (gint)file->len);
        g_autofree guint8 *copy = g_memdup2(file->data, size);
        for (guint count = 1 + round % 40; count > 0; count--) {
            gsize at = round % 3 ? tables.at + g_rand_int(random) % tables.size : g_rand_int(random);
            copy[at % size] = (guint8)g_rand_int(random);
        }
        g_autoptr(Contents) contents = contents_of(copy, size);
        *(contents ? &read : &refused) += 1;
    }
    assert_true(read > 50 && refused > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_change_to_any_body_shows_in_its_members),
                                       cmocka_unit_test(serial_numbers_do_not_count_in_names),
                                       cmocka_unit_test(damaged_files_are_read_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
