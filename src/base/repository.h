// Finds the git work tree that a folder lies in, without running git.
#pragma once

// The folder itself if it lies in none. It must be absolute. The caller frees the result.
char *repository_around(const char *folder);
