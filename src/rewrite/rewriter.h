// Runs the steps of a project's build that change the assembly after the compiler, such as Fody, on an assembly that
// allele has compiled. Any thread may call it.
#pragma once

#include "project/project.h"
#include "project/toolchain.h"

typedef struct Rewriter Rewriter;

// Borrows all. The steps may not change what lies in `guarded`, the folder of the user's files.
Rewriter *rewriter_new(const Toolchain *toolchain, const Project *project, const char *guarded, const char *scratch);
void rewriter_free(Rewriter *self);

// Replaces the assembly at `path`, and its symbols. Quick if the project has no such step.
gboolean rewriter_apply(Rewriter *self, const char *path, GError **error);

// The same for a plain edit, which a step may rightly refuse. Its errors then replace the string in `*refusal`.
gboolean rewriter_apply_to_edit(Rewriter *self, const char *path, char **refusal, GError **error);
