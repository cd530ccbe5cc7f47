// Tests the seal on a real assembly: the test host, which `make` has built.
#include "rewrite/seal.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static void any_change_breaks_the_seal(G_GNUC_UNUSED void **state) {
    g_autofree guint8 *image = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(ALLELE_SOURCE_DIR "/build/lib/host/Allele.Host.dll", (char **)&image, &size, NULL));
    assert_true(seal_is_intact(image, size));

    // The headers byte by byte, since wrong offsets in them must lead nowhere.
    guint unnoticed = 0;
    for (gsize at = 0; at < size; at += at < 1024 ? 1 : 101) {
        image[at] ^= 0xFF;
        unnoticed += seal_is_intact(image, size);
        image[at] ^= 0xFF;
        assert_false(seal_is_intact(image, at));
    }
    // The time stamp, the checksum, and perhaps a byte of the id.
    assert_in_range(unnoticed, 8, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_change_breaks_the_seal)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
