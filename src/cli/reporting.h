// Hands results to the reporters that the options name. It needs no build.
#pragma once

#include "cli/options.h"
#include "report/console.h"

#define STORE_FOLDER ".allele"

// Finds out before a long run that a report could not be delivered.
gboolean reporting_check(const Options *options, Console *console, GError **error);

// Sets how the console shows mutants being tried.
void reporting_prepare(const Options *options, Console *console);

// `text` is a function of findings.h; with --json, its counterpart is printed.
void reporting_print(const Options *options, Console *console, const Results *results, AppendText *text);

// Prints the console reports and then `last`, which may be NULL; writes the files; uploads.
gboolean reporting_deliver(const Options *options, Console *console, const Results *results, AppendText *last,
                           GError **error);
