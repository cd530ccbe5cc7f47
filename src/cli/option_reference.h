// The page docs/options.md.
#pragma once

// The caller frees it.
char *option_reference(void);
