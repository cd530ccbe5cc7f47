// Keeps keys from the programs that allele starts. Those inherit its environment, and can also read the environment
// and the command line that allele began with.
#pragma once

// Removes a variable from both environments. Returns its value, or NULL if that was empty. The caller frees it.
char *secret_take(const char *variable);

// Blots out a secret in main's arguments.
void secret_blot(char **arguments, const char *secret);
