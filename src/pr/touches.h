// The files that a pull request touches.
#pragma once

#include <glib.h>

typedef struct {
    char *path;     // from the top of the repository, with '/'
    guint64 weight; // lines added and deleted
} Touch;

// Each gives an array of Touches, sorted by path, with each path once.

// From the commit that `base` and `head` share, up to `head`.
GArray *touches_from_git(const char *top, const char *base, const char *head, GError **error);

// One path a line, or the JSON of GitHub's list of files: one page, several in a row, or a list of pages.
// `name` is for messages.
GArray *touches_parse(const char *text, const char *name, GError **error);
