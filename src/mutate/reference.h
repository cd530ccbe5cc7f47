// The operator reference, written from the tables.
#pragma once

// Markdown. The caller frees it.
char *reference_of_operators(void);
