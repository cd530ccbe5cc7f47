// The results and their viewer in one page that needs no network.
#pragma once

#include "store/results.h"

gboolean html_report_write(const Results *results, const char *assets, const char *path, GError **error);
