// A git repository in a test's folder, untouched by the user's own git settings.
#pragma once

#include "git/git.h"

// Makes an empty repository on the branch "main".
void git_folder_init(const char *folder);

// Fails the test if git does.
void git_folder_do(const char *folder, const char *const *words);

// Commits every file, and returns the commit's id. The caller frees it.
char *git_folder_commit(const char *folder, const char *message);
