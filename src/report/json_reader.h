// Reads back a JSON report that allele wrote, however it has been formatted since.
#pragma once

#include "store/results.h"

typedef struct ReadReport ReadReport;

// The results' texts go into `strings`, which several reports may share.
ReadReport *read_report_new(const char *path, GStringChunk *strings, GError **error);
void read_report_free(ReadReport *self);

const Results *read_report_results(const ReadReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReadReport, read_report_free)
