// Runs git itself, since no library reads every kind of clone. Nothing is written to the repository.
#pragma once

#include <glib.h>

#define GIT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// All that `git WORDS` prints in `folder`. If it fails, the error quotes git. Paths among the words are not globs.
GString *git_run(const char *folder, const char *const *words, GError **error);

// The same without the last line break. The caller frees it.
char *git_line(const char *folder, const char *const *words, GError **error);

// The same in pieces, for a command with -z.
GPtrArray *git_fields(const char *folder, const char *const *words, GError **error);

// The top of the working tree around `folder`, without links. The caller frees it.
char *git_top(const char *folder, GError **error);

// The id of the last commit that two revisions share. The error says what to fetch if this clone lacks it.
char *git_merge_base(const char *folder, const char *base, const char *head, GError **error);
