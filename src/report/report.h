// All that a reporter is given.
#pragma once

#include "report/score.h"

typedef struct {
    const Results *results;
    Thresholds thresholds;
    const char *assets;                // the folder of files installed beside the program
    const char *folder;                // absolute; paths on the screen are relative to it
    const struct Dashboard *dashboard; // where to upload; NULL unless that was asked for
    gboolean opens_upload;             // in the browser
} Report;
