// How the built projects depend on each other.
#pragma once

#include "project/project.h"

// Fills in `uses`, `runs`, `starts` and `is_build_step` of each Project.
void graph_link(const GPtrArray *projects);

// The project and all that go into its build, each after those that it depends on.
GPtrArray *graph_reach(const Project *project);

// The projects whose code may run while this one is compiled: its generators and analyzers, and what they use.
GPtrArray *graph_tools(const Project *project);

// Several of the projects that the tests reach may give files of one name, as two frameworks of a library do. Tells
// whether the name belongs to another: the one in the tests' output, or else the first.
gboolean graph_is_outranked(const Project *tests, const GPtrArray *reached, const Project *project);

// The deepest folder that holds the projects and their output. The caller frees it.
char *graph_folder(const GPtrArray *projects);
