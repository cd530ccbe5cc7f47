// The diagnostics of a scan. Their ids are FrameShift's; FSH0005 belongs to the package's MSBuild targets.
#pragma once

#include "compiler/adapter.h"
#include "store/results.h"

// The numbers are those of Roslyn's DiagnosticSeverity.
typedef enum { SEVERITY_OFF, SEVERITY_INFO, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT } Severity;

typedef enum {
    NOTICE_UNREACHED,
    NOTICE_TRIVIAL,
    NOTICE_BAD_MANIFEST,
    NOTICE_IDLE_TEST,
    NOTICE_ONE_CASE,
    NOTICE_UNCHECKED,
    NOTICE_KIND_COUNT,
} NoticeKind;

typedef struct {
    const char *id;
    Severity severity; // by default
    const char *title;
} NoticeRule;

extern const NoticeRule notice_rules[NOTICE_KIND_COUNT];

typedef struct {
    NoticeKind kind;
    char *message, *path;
    guint source; // NO_SOURCE if it is about a manifest
    guint start_byte, end_byte;
    char *member;      // the id of the member or test; may be NULL
    char *change;      // of a mutant; may be NULL
    Severity severity; // this and the positions are known once it is weighed
    Position start, end;
} Notice;

// An array that owns its Notices.
GPtrArray *notices_new(void);

Notice *notices_add(GPtrArray *self, NoticeKind kind, const Source *source, guint start, guint end, const char *format,
                    ...) G_GNUC_PRINTF(6, 7);

// "The manifest PATH " and the rest.
void notices_add_for_manifest(GPtrArray *self, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);

// For an error of manifest_reader.h.
void notices_add_unusable(GPtrArray *self, const char *path, const GError *cause);
