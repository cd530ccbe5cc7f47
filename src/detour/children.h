// Carries allele's variables, and so its libraries, into a child process whose environment was cleared.
#pragma once

// Hides from this process what was carried into it. Call it once, before the program starts.
void children_hide_carried(void);

// Not getenv: a shell has its own, which does not work this early.
const char *environment_value(char *const *environment, const char *name);
