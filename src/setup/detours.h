// Rules for the detour library (src/detour), and the variables that put a process under them.
#pragma once

#include "project/toolchain.h"

typedef GString Detours;

// `kind` is one of those in detour/rules.h.
void detours_add(Detours *self, const char *kind, const char *subject, const char *object);

// Writes the rules to `folder`, which must outlive the process, and appends NAME=VALUE entries to `variables`.
// Those of allele that are already there reach child processes too.
gboolean detours_apply(Detours *self, const Toolchain *toolchain, const char *folder, GPtrArray *variables,
                       GError **error);
