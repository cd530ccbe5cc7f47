// json-c reads the text, comments and all, but keeps no positions. A second pass finds the lines of the keys.
#include "config/document.h"

#include <string.h>

#include "base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

static guint count_breaks(const char *from, const char *to) {
    guint count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

static gboolean is_quote(char letter) {
    return letter == '"' || letter == '\'';
}

// Past a string, a comment, or else one character.
static const char *end_of_token(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\n");
    if (at[0] == '/' && at[1] == '*') {
        const char *end = at + 2;
        while (*end && !(end[0] == '*' && end[1] == '/'))
            end++;
        return *end ? end + 2 : end;
    }
    if (!is_quote(*at))
        return at + 1;
    const char *end = at + 1;
    while (*end && *end != *at)
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return *end ? end + 1 : end;
}

typedef struct {
    json_object *value;
    gsize index; // of the current item, in an array
} Opened;

static void find_lines(Document *self, const char *text) {
    g_autoptr(GArray) opened = g_array_new(FALSE, FALSE, sizeof(Opened));
    json_object *next = self->root;
    g_autofree char *quoted = NULL;
    guint line = 1, quoted_line = 0;
    for (const char *at = text, *end; *at; line += count_breaks(at, end), at = end) {
        end = end_of_token(at);
        Opened *inner = opened->len ? &g_array_index(opened, Opened, opened->len - 1) : NULL;
        json_object *parent = inner ? inner->value : NULL;
        if (is_quote(*at)) {
            g_free(quoted);
            quoted = g_strndup(at + 1, MAX(end - at, 2) - 2);
            quoted_line = line;
        } else if (*at == ':' && quoted) {
            document_set_line(self, parent, quoted, quoted_line);
            json_object_object_get_ex(parent, quoted, &next);
            g_clear_pointer(&quoted, g_free);
        } else if (*at == '{' || *at == '[') {
            g_array_append_vals(opened, &(Opened){next, 0}, 1);
            next = json_length(next) ? json_object_array_get_idx(next, 0) : NULL;
        } else if (*at == ',' && inner && json_length(parent)) {
            next = json_object_array_get_idx(parent, ++inner->index);
        } else if ((*at == '}' || *at == ']') && inner) {
            g_array_set_size(opened, opened->len - 1);
        }
    }
}

// Spaces take their place, so that lines stay where they are. json-c alone trips over some, such as /** this **/.
static char *without_comments(const char *text) {
    char *bare = g_strdup(text);
    for (const char *at = text, *end; *at; at = end) {
        end = end_of_token(at);
        for (const char *letter = at; *at == '/' && end > at + 1 && letter < end; letter++)
            bare[letter - text] = *letter == '\n' ? '\n' : ' ';
    }
    return g_strchomp(bare);
}

gboolean document_read_json(Document *self, const char *text, GError **error) {
    g_autofree char *bare = without_comments(text);
    if (!*bare)
        return TRUE;
    gsize length = strlen(bare);
    g_autoptr(json_tokener) tokener = json_tokener_new_ex(DOCUMENT_MOST_DEPTH);
    self->root = json_tokener_parse_ex(tokener, bare, (int)length + 1);
    enum json_tokener_error problem = json_tokener_get_error(tokener);
    gsize end = MIN(json_tokener_get_parse_end(tokener), length);
    if (problem != json_tokener_success || end < length)
        return fail(error, EXIT_USAGE, "%u: This is not JSON: %s. Look for a missing comma, quote or bracket.",
                    1 + count_breaks(bare, bare + end),
                    problem == json_tokener_success ? "text follows the end" : json_tokener_error_desc(problem));
    find_lines(self, bare);
    return TRUE;
}
