// A process that outlives allele, however that ends, to end what allele started and to delete its scratch folder.
#pragma once

#include "platform/process.h"

// Call it before any thread is started. Without a guardian, the other calls do nothing.
void guardian_start(const char *scratch);
void guardian_stop(void);

// Each takes the leader of a process group. Any thread may call them.
void guardian_watch(ProcessId id);
void guardian_forget(ProcessId id);
