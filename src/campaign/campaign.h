// Tries a catalog's mutants against several suites, one after another, and stores each verdict as it arrives.
#pragma once

#include "host/station.h"
#include "mutate/catalog.h"
#include "report/console.h"
#include "reuse/inquiry.h"
#include "run/baseline.h"
#include "run/isolation.h"
#include "store/store.h"
#include "weave/rebuilder.h"

typedef struct Campaign Campaign;

typedef struct {
    Catalog *catalog;
    Rebuilder *rebuilder;
    Console *console;
    guint concurrency;
    Isolation isolation;
    gboolean uses_coverage, skips_failing_tests, confines;
    guint additional_timeout_ms; // 0 for the default
    gdouble timeout_ratio;       // likewise
    const Premises *premises;    // NULL if no verdict is to be kept for later runs
    gboolean reuses;
    gint64 deadline; // for the trials, by the monotonic clock; 0 for none
    gboolean finds_all_killers;
    // Gets each verdict as it is stored, from one thread at a time. May be NULL.
    gboolean (*hear)(gpointer hearer, const ResultMutant *verdict, GError **error);
    gpointer hearer;
} CampaignOptions;

Campaign *campaign_new(const CampaignOptions *options);
void campaign_free(Campaign *self);

// Takes the rig, and runs its suite's baseline. NULL on failure.
const Baseline *campaign_add_suite(Campaign *self, Rig *rig, GError **error);

// Tries the mutants whose earlier verdicts no longer stand. If it fails, the store holds the verdicts so far.
gboolean campaign_run(Campaign *self, Store *store, GError **error);

// Takes a mutant out of the score after the run. The reason is borrowed.
gboolean campaign_ignore(Campaign *self, Mutant *mutant, const char *reason, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Campaign, campaign_free)
