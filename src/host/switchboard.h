// The mapped file through which allele arms a mutant and counts visits to its switches. It outlives a crash, and
// reaches every copy of a woven assembly. assets/Switches.cs is the other side.
#pragma once

#include <glib.h>

typedef struct Switchboard Switchboard;

typedef struct {
    guint32 site, count;
} Hit;

Switchboard *switchboard_new(const char *path, guint site_count, GError **error);
void switchboard_free(Switchboard *self);

// Turns on the mutant with this number at its sites, and forgets their earlier hits. Others may be on elsewhere.
void switchboard_arm(Switchboard *self, guint mutant, const GArray *sites);
void switchboard_disarm(Switchboard *self);

// Until the next disarming, a site without a mutant counts its first visit, and pays in advance for so many more, which
// then cost next to nothing. A process that has run so must not be used again, since it may miss a later mutant.
enum { FREE_VISITS = 31 };
void switchboard_count_roughly(Switchboard *self);

gboolean switchboard_has_hits(const Switchboard *self, const GArray *sites);

// Every visit to a switch or a loop guard is one step. Woven code stops at the first step past the budget.
void switchboard_allow_steps(Switchboard *self, gint64 budget);
gint64 switchboard_steps_taken(const Switchboard *self);
gboolean switchboard_ran_away(const Switchboard *self);

// Appends a Hit for each site that was visited since the last call, in the order of the sites. `hits` may be NULL.
void switchboard_harvest(Switchboard *self, GArray *hits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Switchboard, switchboard_free)
