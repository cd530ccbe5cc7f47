// The detour library stands between a process and libc's file functions. It obeys the file that DETOUR_VARIABLE names,
// which src/setup/detours.c writes: three strings for each rule, each ended by a zero byte.
#pragma once

#include <stdbool.h>

#define DETOUR_VARIABLE "ALLELE_DETOURS"

// The first string of a rule, with the meaning of the other two.
#define RULE_ALIAS "alias"   // a path that does not exist, and the file to open for it
#define RULE_CARRY "carry"   // NAME=VALUE, for child processes whose environment was cleared
#define RULE_SWAP "swap"     // a file, and the one to read in place of any copy of it
#define RULE_SHADOW "shadow" // a piece of text, and the folder that takes all changes to paths with that text
#define RULE_SPARE "spare"   // the start of paths that no shadow applies to

typedef struct {
    const char *subject, *object;
    const char *next;
} Rule;

// Moves on to the next rule of a kind. Start with a Rule of zeros.
bool rules_next(const char *kind, Rule *rule);

// Gives a function of ours the name of one in libc, without meeting the macros and inline versions in libc's headers.
#define REPLACES(name) __asm__(name) __attribute__((visibility("default")))
