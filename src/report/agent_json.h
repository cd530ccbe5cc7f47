// What --json prints in place of text: one object on one line, as docs/survivors.md defines it.
#pragma once

#include "report/verdict_text.h"

// Raise it when a member changes its meaning or goes.
enum { AGENT_JSON_VERSION = 1 };

// These stand in for the functions of findings.h.
void agent_json_append_summary(GString *out, const Screen *screen, const Report *report);
void agent_json_append_retried(GString *out, const Screen *screen, const Report *report);
void agent_json_append_list(GString *out, const Screen *screen, const Report *report);
void agent_json_append_detail(GString *out, const Screen *screen, const Report *report);
