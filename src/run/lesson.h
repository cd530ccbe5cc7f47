// The baseline's record has only what passing tests need. A lesson adds what a failing clone had to compile, such as
// an assertion's message, to its snapshot. One is taken when clones have spent on compiling what a lesson costs.
#pragma once

#include "host/host.h"

typedef struct {
    gint64 wasted_us; // since the last lesson
    gboolean is_recording;
} Lesson;

// Around a clone's run. The second tells whether `path` now holds something to teach.
void lesson_begin(Lesson *self, Host *clone, const char *path);
gboolean lesson_end(Lesson *self, Host *failed_clone, const Host *snapshot);

// FALSE if the snapshot is lost.
gboolean lesson_teach(Host *snapshot, const char *path);
