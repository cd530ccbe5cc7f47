// Pieces of the Markdown that goes to GitHub, which refuses a text that is too long.
#pragma once

#include <glib.h>

// GitHub's limits are 1 MiB and 65,535 bytes. These leave room for one more row and a closing line.
enum { MOST_SUMMARY_BYTES = 1000 * 1000, MOST_FIELD_BYTES = 56 * 1000 };

// "- Label: `a`, `b`", or "none". Once `out` has `most_bytes`, the rest are only counted.
void prose_append_list(GString *out, const char *label, const GPtrArray *texts, gsize most_bytes);

// "[words](address)". Only the words if the address is NULL, or not a plain web address.
void prose_append_link(GString *out, const char *words, const char *address);

// "42 s" or "3 min 5 s".
void prose_append_duration(GString *out, double seconds);
