#include "run/lesson.h"

enum { COST_US = 60 * 1000, LEAST_WORTH_US = 1500, LONGEST_REPLY_US = 1000 * 1000 };

void lesson_begin(Lesson *self, Host *clone, const char *path) {
    self->is_recording = self->wasted_us > COST_US && host_do(clone, "record", path);
}

gboolean lesson_end(Lesson *self, Host *failed_clone, const Host *snapshot) {
    if (host_receive(failed_clone, &(Limits){.clock_us = LONGEST_REPLY_US}).kind != REPLY_DONE)
        return FALSE;
    gint64 compiled_us = host_compiled_us(failed_clone) - host_compiled_us(snapshot);
    if (compiled_us < LEAST_WORTH_US)
        return FALSE;
    self->wasted_us = self->is_recording ? 0 : self->wasted_us + compiled_us;
    return self->is_recording && host_do(failed_clone, "save", NULL);
}

gboolean lesson_teach(Host *snapshot, const char *path) {
    if (!host_thaw(snapshot) || !host_do(snapshot, "play", path))
        return FALSE;
    g_autofree char *refusal = host_freeze(snapshot);
    return !refusal;
}
