// Streams a report into a temporary file beside its target, then renames it.
#include "report/report_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "base/error.h"

struct ReportFile {
    char *path, *temporary_path;
    FILE *stream;
    int first_errno;
};

static gboolean fail_to_write(const char *path, int code, GError **error) {
    return fail(error, EXIT_FAULT,
                "Cannot write the report %s: %s. Check the disk, or choose another folder with --output.", path,
                g_strerror(code));
}

static void check(ReportFile *self, gboolean ok) {
    if (!ok && self->first_errno == 0)
        self->first_errno = errno ? errno : EIO;
}

ReportFile *report_file_new(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary_path = g_strdup_printf("%s.%08x.tmp", path, g_random_int());
    FILE *stream = g_mkdir_with_parents(folder, 0777) == 0 ? g_fopen(temporary_path, "wbx") : NULL;
    if (!stream) {
        fail_to_write(path, errno, error);
        return NULL;
    }
    ReportFile *self = g_new(ReportFile, 1);
    *self = (ReportFile){.path = g_strdup(path), .temporary_path = g_steal_pointer(&temporary_path), .stream = stream};
    return self;
}

void report_file_free(ReportFile *self) {
    if (!self)
        return;
    if (self->stream)
        fclose(self->stream);
    if (self->temporary_path)
        g_unlink(self->temporary_path);
    g_free(self->temporary_path);
    g_free(self->path);
    g_free(self);
}

void report_file_put(ReportFile *self, const char *text) {
    check(self, fputs(text, self->stream) >= 0);
}

void report_file_printf(ReportFile *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    check(self, g_vfprintf(self->stream, format, arguments) >= 0);
    va_end(arguments);
}

gboolean report_file_commit(ReportFile *self, GError **error) {
    check(self, fclose(g_steal_pointer(&self->stream)) == 0);
    if (self->first_errno == 0)
        check(self, g_rename(self->temporary_path, self->path) == 0);
    if (self->first_errno != 0)
        return fail_to_write(self->path, self->first_errno, error);
    g_clear_pointer(&self->temporary_path, g_free);
    return TRUE;
}

gboolean report_file_write(const char *path, const char *text, GError **error) {
    g_autoptr(ReportFile) self = report_file_new(path, error);
    if (self)
        report_file_put(self, text);
    return self && report_file_commit(self, error);
}
