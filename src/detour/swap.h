// Lets a .NET program read the woven assembly wherever it looks for the original: in the project's own output, in a
// plug-in folder, or in a copy that a test has made.
#pragma once

// The file to open when `path` is to be read.
const char *swap_for_reading(int folder, const char *path);
