// The text of --help.
#pragma once

#include <glib.h>

// `topic` holds the words of a command's name, or none for an overview. The caller frees the text.
char *help_text(const GPtrArray *topic, GError **error);
