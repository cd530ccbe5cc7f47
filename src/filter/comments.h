// Comments that turn mutations off and on:  // allele disable|restore [once] all|GROUP,GROUP [: reason]
// `Stryker` may stand for `allele`.
#pragma once

#include "mutate/mutation.h"

typedef GArray Comments;

Comments *comments_new(const Tree *tree);

// Why a comment turns the mutation off, or NULL.
const char *comments_reason(const Comments *self, const Mutation *mutation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comments, g_array_unref)
