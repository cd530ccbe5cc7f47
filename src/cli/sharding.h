// --shard: keeps one shard's mutants, and marks its report for `allele merge`.
#pragma once

#include "cli/job.h"

// Does nothing without --shard. The catalog must be closed, and as it would be for every other shard.
void sharding_narrow(Job *job);
