// Writes rules and located findings as SARIF 2.1.0, which code scanning services and editors read.
#pragma once

#include "store/results.h"

typedef enum { SARIF_NOTE, SARIF_WARNING, SARIF_ERROR } SarifLevel;

// All texts are plain. Those after `summary` may be NULL.
typedef struct {
    const char *id;
    SarifLevel level;
    const char *summary, *name, *help;
} SarifRule;

typedef struct {
    guint rule; // index into the log's rules
    SarifLevel level;
    const char *message;
    const char *path;        // absolute, or relative to the log's root
    Position start, end;     // the end is exclusive
    const char *fingerprint; // names the finding across edits elsewhere; may be NULL
} SarifFinding;

typedef struct {
    const char *root; // absolute. The file names paths from the git work tree around it, as code scanning expects.
    const SarifRule *rules;
    const SarifFinding *findings;
    guint rule_count, finding_count;
} SarifLog;

gboolean sarif_write(const SarifLog *log, const char *path, GError **error);
