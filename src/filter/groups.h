// The names by which users leave out kinds of mutation. Letter case never matters.
#pragma once

#include "mutate/mutation.h"

// The group, operator id or `linq.METHOD` that the user's words mean, or NULL. The caller frees it.
char *group_find(const char *words);

// All groups, for a message. The caller frees it.
char *group_names(void);

// `names` holds results of group_find.
gboolean groups_have(const GPtrArray *names, const Mutation *mutation);
