// The tests that one host discovered, by that host's numbers.
#pragma once

#include "host/host.h"
#include "store/results.h"

typedef struct {
    char *method; // shared by the rows of one method
    char *name;
    char *path; // absolute; may be NULL
    guint line;
} ListedTest;

typedef GArray Roster;

Roster *roster_new(void);

// Fills an empty roster. The reply is the one that ended the discovery.
Reply roster_discover(Roster *self, Host *host, const Limits *limits);

// Adds the source of each test where it is known.
void roster_locate(Roster *self, Host *host);

// Whether a number means the same test in both. Names do not count, since a row may show a random value.
gboolean roster_matches(const Roster *self, const Roster *other);

// The test that a field of a reply names, or NO_TEST.
gint roster_number(const Roster *self, const char *field);

#define roster_at(self, number) (&g_array_index((self), ListedTest, (number)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, g_array_unref)
