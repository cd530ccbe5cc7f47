// What a running process has used.
#pragma once

#include "platform/process.h"

guint64 process_resident_bytes(ProcessId id);
guint64 process_peak_bytes(ProcessId id);

// The longest that one of its threads has waited, in all, for a free processor.
gint64 process_queued_us(ProcessId id);

// The time that its threads have run, in all.
gint64 process_busy_us(ProcessId id);

typedef struct {
    guint count;
    guint64 private_bytes;
} Descendants;

// It stops counting at `most`.
Descendants process_descendants(ProcessId id, guint most);
