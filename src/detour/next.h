// The functions that this library replaces and also needs: those of the next preloaded library, or else of libc.
#pragma once

#include <sys/types.h>

int next_open(int folder, const char *path, int flags, mode_t mode);
int next_rename(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);
int next_link(const char *from, const char *to);
int next_symlink(const char *target, const char *path);
