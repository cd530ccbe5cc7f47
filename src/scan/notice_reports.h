// Weighed notices as text and as reports.
#pragma once

#include "scan/notice.h"

// Drops those that are off, and sorts the rest by place.
void notices_tidy(GPtrArray *notices);

guint notices_count(const GPtrArray *notices, Severity severity);

// One line each, as a compiler prints them, with paths from the current folder. The caller frees it.
char *notices_text(const GPtrArray *notices);

gboolean notices_write_json(const GPtrArray *notices, const char *root, const char *path, GError **error);
gboolean notices_write_sarif(const GPtrArray *notices, const char *root, const char *path, GError **error);
