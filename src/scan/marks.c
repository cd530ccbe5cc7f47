#include "scan/marks.h"

#include <string.h>

#include "base/words.h"

static gboolean is_listed(const char *ancestor, const char *types) {
    return words_have(types, ancestor, strcspn(ancestor, "@ ")) || words_have(types, ancestor, strcspn(ancestor, " "));
}

gboolean mark_is_exactly(const Mark *self, const char *types) {
    return is_listed(self->lineage, types);
}

gboolean mark_is(const Mark *self, const char *types) {
    for (const char *ancestor = self->lineage; *ancestor; ancestor += strspn(ancestor, " ")) {
        if (is_listed(ancestor, types))
            return TRUE;
        ancestor += strcspn(ancestor, " ");
    }
    return FALSE;
}

const MarkArgument *mark_argument(const Mark *self, const char *names) {
    for (guint i = 0; i < self->arguments->len; i++)
        if (words_meet(names, g_array_index(self->arguments, MarkArgument, i).name))
            return &g_array_index(self->arguments, MarkArgument, i);
    return NULL;
}

const Mark *symbol_mark(const Symbol *self, const char *types) {
    FOR_ITEMS(const Mark, mark, self->marks)
        if (mark->parameter == 0 && mark_is(mark, types))
            return mark;
    return NULL;
}
