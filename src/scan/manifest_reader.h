// Reads manifests. An error's message is the cause alone, with its line if it has one.
#pragma once

#include "scan/manifest.h"

enum { MANIFEST_MOST_BYTES = 512 * 1024 * 1024, MANIFEST_MOST_LINE_BYTES = 64 * 1024 };

// By the end of the name, in any letter case.
typedef enum { MANIFEST_NONE, MANIFEST_CURRENT, MANIFEST_OLDER, MANIFEST_RECORDED } ManifestKind;

ManifestKind manifest_kind(const char *path);

Manifest *manifest_parse(const char *bytes, gsize length, ManifestKind kind, GError **error);
Manifest *manifest_load(const char *path, ManifestKind kind, GError **error);
