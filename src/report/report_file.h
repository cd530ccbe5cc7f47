// A report on its way to disk. It appears under its name whole or not at all.
#pragma once

#include <glib.h>

typedef struct ReportFile ReportFile;

// Creates the folders that lead to `path`.
ReportFile *report_file_new(const char *path, GError **error);

// Discards the text unless it was committed.
void report_file_free(ReportFile *self);

// A failure here is reported by report_file_commit.
void report_file_put(ReportFile *self, const char *text);
void report_file_printf(ReportFile *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

gboolean report_file_commit(ReportFile *self, GError **error);

// All of the above, for a text that is already whole.
gboolean report_file_write(const char *path, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReportFile, report_file_free)
