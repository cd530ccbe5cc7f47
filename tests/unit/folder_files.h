// Small files in a test's folder.
#pragma once

// Makes the folders on the way.
void folder_put(const char *folder, const char *name, const char *text);

// `text` is NULL for a file that must not exist.
void folder_assert_holds(const char *folder, const char *name, const char *text);
