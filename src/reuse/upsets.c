#include "reuse/upsets.h"

#include "platform/files.h"

Digest upsets_stamp_build(const GPtrArray *projects) {
    Digest stamp = 0;
    for (guint i = 0; i < projects->len; i++)
        stamp =
            digest_number(stamp, (guint64)files_inspect(((const Project *)projects->pdata[i])->assembly).modified_ns);
    return stamp;
}

const char *upsets_find(const Premises *premises, gint64 began_ns) {
    return upsets_stamp_build(premises->built) != premises->build_stamp
               ? "The build"
               : file_digests_find_rewritten(premises->files, began_ns);
}
