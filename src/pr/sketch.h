// What MSBuild says of each project before any restore or build: enough to tell who tests whom.
#pragma once

#include <glib.h>

// Paths are absolute.
typedef struct {
    const char *path;
    gboolean is_test;
    GPtrArray *uses; // the paths of the projects that it references
    GPtrArray *runs; // those of them that are generators or analyzers
    char **lines;
} ProjectSketch;

// A sketch of each of these project files that MSBuild can evaluate, sorted by path. `folder` decides the SDK.
GPtrArray *sketches_read(const GPtrArray *paths, const char *folder, GError **error);

// From what assets/Sketch.targets writes.
ProjectSketch *sketch_parse(const char *text);
void sketch_free(ProjectSketch *self);
