// Child processes. Each leads a group of its own, and dies with the thread that started it.
#pragma once

#include "platform/channel.h"

typedef int ProcessId;

typedef struct {
    const char *const *arguments;
    const char *folder;
    const char *const *settings; // NAME=VALUE adds to allele's own environment, and NAME removes; ends with NULL
    const char *log;             // the file for its output; NULL discards that
    const GPtrArray *writable; // if not NULL, the only files and folders that it may write, as far as a fence can tell
    gboolean outlives_thread;  // it must then end by itself when its channel closes
    Channel **channel;         // if not NULL, receives the near end of the child's descriptor 3
} ProcessOptions;

// 0 on failure.
ProcessId process_start(const ProcessOptions *options, GError **error);

// Waits for a child of ours, ends whatever it left running, and tells whether it succeeded.
gboolean process_finish(ProcessId id);

// Ends a process and its group.
void process_kill(ProcessId id);

typedef struct {
    int exit_code; // -1 if a signal ended it
    GString *output, *errors;
} Captured;

// Runs a short-lived tool from the PATH to its end, with no input. Of the options it reads the first three.
gboolean process_capture(const ProcessOptions *options, Captured *captured, GError **error);
void captured_clear(Captured *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Captured, captured_clear)

// This program, and the folder that holds it. The caller frees both.
char *process_own_path(void);
char *process_own_folder(void);
