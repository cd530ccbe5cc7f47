// Which tests an edit of their project has changed, judged by names. A test has changed with its own method, with any
// other member of its class, and with any type or extension method that its file names, however indirectly.
#pragma once

#include "base/line_set.h"
#include "compiler/adapter.h"
#include "run/roster.h"
#include "run/selection.h"

typedef struct ChangedTests ChangedTests;

ChangedTests *changed_tests_new(void);
void changed_tests_free(ChangedTests *self);

// Takes all the Sources of a test project: the suite, or one whose classes it uses.
void changed_tests_take(ChangedTests *self, GPtrArray *sources);

// Notes the members on these lines of a file whose tree has been read.
void changed_tests_add(ChangedTests *self, const Source *source, const LineSet *lines);

// FALSE if only comments, directives and the like have changed, outside any member.
gboolean changed_tests_exist(const ChangedTests *self);

Selection *changed_tests_select(const ChangedTests *self, const Roster *roster);
