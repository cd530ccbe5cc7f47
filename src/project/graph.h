// How the built projects depend on each other.
#pragma once

#include "project/project.h"

// Fills in `uses` and `runs` of each Project.
void graph_link(const GPtrArray *projects);

// The project and all that go into its build, each after those that it depends on.
GPtrArray *graph_reach(const Project *project);

// The projects whose code may run while this one is compiled: its generators and analyzers, and what they use.
GPtrArray *graph_tools(const Project *project);
