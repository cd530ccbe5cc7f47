#include "scan/notice.h"

#include "base/error.h"

// dotnet/Allele.FlatTree/Rules.cs mirrors this.
const NoticeRule notice_rules[NOTICE_KIND_COUNT] = {
    [NOTICE_UNREACHED] = {"FSH0001", SEVERITY_WARNING, "No test reaches this mutant"},
    [NOTICE_TRIVIAL] = {"FSH0002", SEVERITY_INFO, "This mutant is trivial"},
    [NOTICE_BAD_MANIFEST] = {"FSH0003", SEVERITY_WARNING, "The manifest is unreadable, malformed or stale"},
    [NOTICE_IDLE_TEST] = {"FSH0004", SEVERITY_INFO, "This test uses no code under test"},
    [NOTICE_ONE_CASE] = {"FSH0006", SEVERITY_INFO, "Only one test case reaches this mutant"},
    [NOTICE_UNCHECKED] = {"FSH0007", SEVERITY_WARNING, "Tests reach this mutant, but assert nothing"},
};

static void notice_free(Notice *self) {
    g_free(self->message);
    g_free(self->path);
    g_free(self->member);
    g_free(self->change);
    g_free(self);
}

GPtrArray *notices_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)notice_free);
}

Notice *notices_add(GPtrArray *self, NoticeKind kind, const Source *source, guint start, guint end, const char *format,
                    ...) {
    va_list arguments;
    va_start(arguments, format);
    Notice *notice = g_new(Notice, 1);
    *notice = (Notice){
        kind, g_strdup_vprintf(format, arguments), g_strdup(source->path), source->number, start, .end_byte = end};
    va_end(arguments);
    g_ptr_array_add(self, notice);
    return notice;
}

void notices_add_for_manifest(GPtrArray *self, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Source file = {.number = NO_SOURCE, .path = (char *)path};
    notices_add(self, NOTICE_BAD_MANIFEST, &file, 0, 0, "The manifest %s %s", path, rest);
}

void notices_add_unusable(GPtrArray *self, const char *path, const GError *cause) {
    notices_add_for_manifest(self, path, "%s: %s. Delete it, and write it again.",
                             cause->domain == ALLELE_ERROR ? "is malformed" : "cannot be read", cause->message);
}
