#include "setup/detours.h"

#include <string.h>

#include "base/error.h"
#include "detour/rules.h"
#include "platform/files.h"

#define LIBRARY "liballele-detour.so"
#define PRELOAD "LD_PRELOAD"
// The dynamic linker splits its list at these, and has no escape.
#define SEPARATORS " :"

void detours_add(Detours *self, const char *kind, const char *subject, const char *object) {
    g_string_append_printf(self, "%s%c%s%c%s%c", kind, 0, subject, 0, object, 0);
}

static char *preloadable_path(const Toolchain *toolchain, const char *folder, GError **error) {
    g_autofree char *library = toolchain_asset(toolchain, LIBRARY);
    g_autofree char *link = g_build_filename(folder, LIBRARY, NULL);
    if (!g_file_test(library, G_FILE_TEST_EXISTS))
        fail(error, EXIT_FAULT, "Cannot read %s. Keep the 'lib' folder beside the allele program.", library);
    else if (!strpbrk(library, SEPARATORS))
        return g_steal_pointer(&library);
    else if (strpbrk(link, SEPARATORS))
        fail(error, EXIT_FAULT,
             "Both %s and the temp folder have a space or a colon in their path. Set TMPDIR to a "
             "folder that has none.",
             library);
    else if (g_file_test(link, G_FILE_TEST_EXISTS) || files_make_link(link, library, error))
        return g_steal_pointer(&link);
    return NULL;
}

// Ours goes first, so that the others see the paths that are really used.
static char *preload_entry(const char *library, const GPtrArray *variables) {
    GString *entry = g_string_new(PRELOAD "=");
    const char *inherited = g_getenv(PRELOAD);
    g_string_append(entry, library);
    for (guint i = 0; i < variables->len; i++) {
        if (g_str_has_prefix(variables->pdata[i], PRELOAD "=")) {
            g_string_append_printf(entry, " %s", (char *)variables->pdata[i] + strlen(PRELOAD "="));
            inherited = NULL;
        }
    }
    if (inherited)
        g_string_append_printf(entry, " %s", inherited);
    return g_string_free(entry, FALSE);
}

gboolean detours_apply(Detours *self, const Toolchain *toolchain, const char *folder, GPtrArray *variables,
                       GError **error) {
    g_autofree char *rules = g_build_filename(folder, "detours", NULL);
    g_autofree char *library = preloadable_path(toolchain, folder, error);
    if (!library)
        return FALSE;
    g_ptr_array_add(variables, g_strconcat(DETOUR_VARIABLE "=", rules, NULL));
    g_ptr_array_add(variables, preload_entry(library, variables));
    for (guint i = 0; i < variables->len; i++)
        if (i == variables->len - 1 || g_str_has_prefix(variables->pdata[i], "ALLELE_"))
            detours_add(self, RULE_CARRY, variables->pdata[i], "");
    return g_file_set_contents_full(rules, self->str, (gssize)self->len, G_FILE_SET_CONTENTS_NONE, 0600, error);
}
