// The three forms in which `allele pr plan` gives its choice. The caller frees each.
#pragma once

#include "base/json_value.h"
#include "pr/choice.h"

json_object *choice_json(const Choice *choice);

// Lines of NAME=VALUE, for GITHUB_OUTPUT.
char *choice_outputs(const Choice *choice, const PrLimits *limits);

// Markdown, for the job summary.
char *choice_summary(const Choice *choice, const PrLimits *limits);
