// A test filter in the syntax of `dotnet test --filter`:
//
//   filter    = term { "|" term }
//   term      = factor { "&" factor }
//   factor    = "(" filter ")" | condition
//   condition = [ property ( "=" | "!=" | "~" | "!~" ) ] value
//
// A value alone means FullyQualifiedName~value. A backslash takes the meaning from any of \ ( ) & | = ! ~.
#pragma once

#include <glib.h>

typedef struct TestFilter TestFilter;

TestFilter *test_filter_parse(const char *text, GError **error);
void test_filter_free(TestFilter *self);

// `properties` has names and values in turn, and ends with NULL. A name may come many times. Letter case is ignored.
gboolean test_filter_passes(const TestFilter *self, const char *const *properties);

// The filter as text in which each Category or TestCategory stands for both, since frameworks differ in which of the
// two they know. The caller frees it.
char *test_filter_with_synonyms(const TestFilter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFilter, test_filter_free)
