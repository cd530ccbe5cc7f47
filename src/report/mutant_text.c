#include "report/mutant_text.h"

#include <string.h>

#include "base/paths.h"

enum { CONTEXT_LINES = 3 };

// The store checks indexes, but not that a span lies within its source.
static const char *offset_in(const char *source, guint offset) {
    return source + strnlen(source, offset);
}

char *mutant_text_original(const Results *results, const ResultMutant *mutant) {
    return g_strndup(offset_in(results->files[mutant->file].source, mutant->start_byte),
                     MIN(mutant->end_byte - mutant->start_byte, mutant->end_byte));
}

char *mutant_text_path(const Report *report, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, report->results->project_root);
    return path_relative(absolute, report->folder);
}

static const char *start_of_line(const char *source, const char *at) {
    while (at > source && at[-1] != '\n')
        at--;
    return at;
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

// Returns how many there are.
static guint append_lines(GString *out, char sign, const char *at, const char *end) {
    guint count = 0;
    for (const char *next = NULL; at < end; at = next, count++) {
        next = next_line(at);
        g_string_append_len(g_string_append_c(out, sign), at, next - at);
        if (next[-1] != '\n')
            g_string_append(out, "\n\\ No newline at end of file\n");
    }
    return count;
}

char *mutant_text_diff(const Report *report, const ResultMutant *mutant) {
    const ResultFile *file = &report->results->files[mutant->file];
    const char *start = offset_in(file->source, mutant->start_byte);
    const char *end = MAX(start, offset_in(file->source, mutant->end_byte));
    const char *first = start_of_line(file->source, start), *last = next_line(end);
    const char *top = first, *bottom = last;
    for (guint i = 0; i < CONTEXT_LINES; i++) {
        top = top > file->source ? start_of_line(file->source, top - 1) : top;
        bottom = next_line(bottom);
    }
    g_autofree char *edited =
        g_strdup_printf("%.*s%s%.*s", (int)(start - first), first, mutant->replacement, (int)(last - end), end);

    g_autoptr(GString) hunk = g_string_new(NULL);
    guint before = append_lines(hunk, ' ', top, first);
    guint removed = append_lines(hunk, '-', first, last);
    guint added = append_lines(hunk, '+', edited, edited + strlen(edited));
    guint kept = before + append_lines(hunk, ' ', last, bottom);
    guint line = mutant->start.line - before;
    g_autofree char *path = mutant_text_path(report, file->path);
    return g_strdup_printf("--- %s\n+++ %s\n@@ -%u,%u +%u,%u @@\n%s", path, path, line, kept + removed, line,
                           kept + added, hunk->str);
}

char *mutant_text_finding(const ResultMutant *mutant) {
    if (mutant->status != STATUS_SURVIVED && mutant->status != STATUS_NO_COVERAGE)
        return NULL;
    return g_strdup_printf("No test %s mutant %s: %s", mutant->status == STATUS_SURVIVED ? "notices" : "reaches",
                           mutant->id, mutant->change);
}
