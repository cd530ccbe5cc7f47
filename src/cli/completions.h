// Scripts that let a shell complete allele's commands, flags and choices.
#pragma once

#include <glib.h>

// For bash, zsh or fish. The caller frees it.
char *completions_for(const char *shell, GError **error);
