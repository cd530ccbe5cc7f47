// Applies a test filter to the tests that a host lists, so that the host and allele both forget the others.
#pragma once

#include "host/host.h"

typedef struct Sieve Sieve;

// Asks the host to discover. Its replies then come from sieve_receive.
Sieve *sieve_start(Host *host);
void sieve_free(Sieve *self);

// As host_receive, but only for the tests that pass the host's filter.
Reply sieve_receive(Sieve *self, const Limits *limits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sieve, sieve_free)
