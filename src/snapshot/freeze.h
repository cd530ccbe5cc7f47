// The snapshot library's one export. docs/host-protocol.md describes what it says and obeys, under "Snapshots".
#pragma once

typedef enum { FREEZE_REFUSED = -1, FREEZE_THAWED = 0, FREEZE_CLONED = 1 } FreezeOutcome;

// Returns a FreezeOutcome: once in every clone, and in this process if it is refused or thawed. In each case the answer
// has been written to `channel`. Any thread may call this, but only one at a time, and clones die when that thread
// ends.
__attribute__((visibility("default"))) int allele_freeze(int channel);
