// What each command does, from the first stage to the last. command_table.c names them.
#pragma once

#include "cli/job.h"

gboolean command_list(Job *job, GError **error);
gboolean command_run(Job *job, GError **error);
gboolean command_run_errand(Job *job, const Errand *errand, GError **error);

gboolean command_serve_stdio(const Options *options, Console *console, GError **error);
gboolean command_serve_socket(const Options *options, Console *console, GError **error);
gboolean command_scan(Job *job, GError **error);
gboolean command_scan_helper(const Options *options, Console *console, GError **error);

gboolean command_report(const Options *options, Console *console, GError **error);
gboolean command_show(const Options *options, Console *console, GError **error);
gboolean command_apply(const Options *options, Console *console, GError **error);
gboolean command_merge(const Options *options, Console *console, GError **error);
gboolean command_pr_plan(const Options *options, Console *console, GError **error);
gboolean command_pr_run(const Options *options, Console *console, GError **error);
gboolean command_pr_publish(const Options *options, Console *console, GError **error);

gboolean command_completions(const Options *options, Console *console, GError **error);
gboolean command_config(const Options *options, Console *console, GError **error);
gboolean command_options(const Options *options, Console *console, GError **error);
gboolean command_schema(const Options *options, Console *console, GError **error);
gboolean command_help(const Options *options, Console *console, GError **error);
gboolean command_operators(const Options *options, Console *console, GError **error);
gboolean command_version(const Options *options, Console *console, GError **error);
