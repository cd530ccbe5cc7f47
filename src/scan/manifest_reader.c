#include "scan/manifest_reader.h"

#include <string.h>

#include "base/error.h"
#include "base/paths.h"

#define SPACE " \t\v\f"

typedef struct {
    Manifest *manifest;
    gboolean has_header, has_checks;
    TestEntry *entry;
} Parser;

ManifestKind manifest_kind(const char *path) {
    return path_has_suffix(path, ".run.frameshift")     ? MANIFEST_RECORDED
           : path_has_suffix(path, ".frameshift")       ? MANIFEST_CURRENT
           : path_has_suffix(path, ".frameshift-tests") ? MANIFEST_OLDER
                                                        : MANIFEST_NONE;
}

// Ends the next word with a NUL, and moves past it. Empty at the end of the line.
static char *take_word(char **rest) {
    char *word = *rest + strspn(*rest, SPACE);
    char *end = word + strcspn(word, SPACE);
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static gboolean parse_cases(char *word, Cases *cases) {
    cases->is_lower_bound = g_str_has_suffix(word, "+");
    word[strlen(word) - (cases->is_lower_bound != 0)] = '\0';
    return g_ascii_isdigit(*word) && g_ascii_string_to_unsigned(word, 10, 0, G_MAXINT32, &cases->count, NULL);
}

static gboolean is_conflict_mark(const char *line) {
    return strchr("<=>|", *line) && strspn(line, (char[]){*line, '\0'}) >= strlen("<<<<<<<");
}

// These return what is wrong with the line, or NULL.
static const char *open_test(Parser *self, const char *id, char *count) {
    Cases cases = {0};
    if (!*count)
        return "the test has no count of cases";
    if (!parse_cases(count, &cases))
        return "the count of cases is not a whole number up to 2147483647";
    if (g_hash_table_contains(self->manifest->by_id, id))
        return "the test is listed twice";
    self->entry = manifest_add_test(self->manifest, id, cases);
    return NULL;
}

static const char *parse_line(Parser *self, char *line) {
    if (!*line || *line == '#') {
        self->manifest->has_no_tests |= g_str_equal(line, MANIFEST_NO_TESTS);
        return NULL;
    }
    if (is_conflict_mark(line))
        return "a merge conflict is not resolved";
    if (!self->has_header) {
        self->has_header = TRUE;
        return g_str_equal(line, MANIFEST_HEADER) ? NULL : "the header is not '" MANIFEST_HEADER "'";
    }
    const char *marker = take_word(&line);
    if (marker[1] || !strchr("TRB", *marker))
        return NULL;
    const char *id = take_word(&line);
    if (!*id)
        return "the id is missing";
    if (*marker == 'T')
        return open_test(self, id, take_word(&line));
    if (!self->entry)
        return "no T line comes before it";
    self->has_checks |= *marker == 'B';
    manifest_add_id(self->manifest, *marker == 'B' ? self->entry->checked : self->entry->referenced, id);
    return NULL;
}

static gsize line_length(const char *at, const char *end) {
    const char *stop = at;
    for (end = at + MIN(end - at, MANIFEST_MOST_LINE_BYTES + 1); stop < end && *stop != '\n' && *stop != '\r';)
        stop++;
    return (gsize)(stop - at);
}

static gboolean parse_lines(Parser *self, const char *text, gsize length, GError **error) {
    g_autoptr(GString) line = g_string_new(NULL);
    const char *end = text + length;
    guint number = 1;
    for (const char *at = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text; at < end; number++) {
        g_string_append_len(g_string_truncate(line, 0), at, (gssize)line_length(at, end));
        at += line->len;
        const char *fault = line->len > MANIFEST_MOST_LINE_BYTES ? "the line is longer than 64 KiB"
                            : at - text > MANIFEST_MOST_BYTES    ? "the file goes on past the limit of 512 MiB"
                            : !g_utf8_validate_len(line->str, line->len, NULL)
                                ? "the line is not UTF-8 text"
                                : parse_line(self, g_strstrip(line->str));
        if (fault)
            return fail(error, EXIT_USAGE, "line %u: %s", number, fault);
        at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : at < end;
    }
    return self->has_header || fail(error, EXIT_USAGE, "line 1: the header '" MANIFEST_HEADER "' is missing");
}

// Windows PowerShell saves UTF-16. NULL for any other text.
static char *from_utf16(const char *bytes, gsize *length) {
    if (*length < 2 || *length > MANIFEST_MOST_BYTES || memcmp(bytes, "\xff\xfe", 2) != 0)
        return NULL;
    g_autofree gunichar2 *units = g_memdup2(bytes, *length);
    glong read = 0;
    glong written = 0;
    g_autofree char *text = g_utf16_to_utf8(units, (glong)*length / 2, &read, &written, NULL);
    if (!text || (gsize)read * 2 != *length)
        return NULL;
    *length = (gsize)written;
    return g_steal_pointer(&text);
}

Manifest *manifest_parse(const char *bytes, gsize length, ManifestKind kind, GError **error) {
    g_autoptr(Manifest) manifest = manifest_new();
    g_autofree char *converted = from_utf16(bytes, &length);
    Parser parser = {.manifest = manifest};
    if (!parse_lines(&parser, converted ? converted : bytes, length, error))
        return NULL;
    // The older kind of file was written before there were B lines.
    for (guint i = 0; kind == MANIFEST_OLDER && !parser.has_checks && i < manifest->entries->len; i++) {
        TestEntry *entry = manifest->entries->pdata[i];
        g_ptr_array_extend(entry->checked, entry->referenced, NULL, NULL);
    }
    return g_steal_pointer(&manifest);
}

Manifest *manifest_load(const char *path, ManifestKind kind, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    gsize length = g_mapped_file_get_length(file);
    return manifest_parse(length ? g_mapped_file_get_contents(file) : "", length, kind, error);
}
