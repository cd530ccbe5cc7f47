// What each test touches, by documentation-comment id. docs/scan.md describes the file.
#pragma once

#include "scan/cases.h"

typedef struct {
    const char *id;
    Cases cases;
    GPtrArray *referenced, *checked; // the ids of its R and B lines, which may repeat
} TestEntry;

typedef struct {
    GPtrArray *entries;
    GHashTable *by_id;
    GStringChunk *ids;     // holds each once, so equal ids are equal pointers
    gboolean has_no_tests; // its writer looked and found none, so its being empty is no fault
} Manifest;

Manifest *manifest_new(void);
void manifest_free(Manifest *self);

// The test's entry. One that is there already keeps its cases.
TestEntry *manifest_add_test(Manifest *self, const char *id, Cases cases);
void manifest_add_id(Manifest *self, GPtrArray *ids, const char *id);

void manifest_merge(Manifest *self, const Manifest *other);

// Merges what a run recorded, but for the tests that are gone since.
void manifest_merge_recorded(Manifest *self, const Manifest *recorded);

// Sorts the entries and their ids, and drops repeats.
void manifest_tidy(Manifest *self);

// Tidies it. The caller frees the text.
char *manifest_text(Manifest *self, const char *framework);

// Leaves the file alone if it says the same already.
gboolean manifest_save(Manifest *self, const char *framework, const char *path, GError **error);

// How the tests and the referenced ids differ, in words; NULL if they do not. The caller frees it.
char *manifest_difference(const Manifest *old, const Manifest *fresh);

#define MANIFEST_HEADER "frameshift-test-surface/1"
#define MANIFEST_NO_TESTS "# tests: none"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)
