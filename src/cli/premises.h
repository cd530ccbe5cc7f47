// Gathers from the job what its stored verdicts rest on.
#pragma once

#include "cli/weaving.h"
#include "reuse/inquiry.h"

Premises *premises_new(const Job *job, const Weaving *weaving);
void premises_free(Premises *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Premises, premises_free)
