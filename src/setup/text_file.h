// Reads configuration files as .NET does: in UTF-8 or UTF-16, and with comments in JSON.
#pragma once

#include <glib.h>

#include "base/json_value.h"

// UTF-8 without a byte order mark. The caller frees it.
char *text_file_read(const char *path, GError **error);

// NULL unless the file holds a JSON object. .NET's tools pass over such a file too, or refuse it before allele does.
json_object *text_file_read_json(const char *path);

// Ignores letter case. NULL if `object` is not an object, or lacks the member.
json_object *json_member(json_object *object, const char *name);
