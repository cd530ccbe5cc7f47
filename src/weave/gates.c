#include "weave/gates.h"

// A class holds at most 65,535 fields, and the runtime lays out all of them when one is first used.
enum { GATES_PER_CLASS = 4096 };

void gates_append_visit(GString *code, guint site) {
    guint class = site / GATES_PER_CLASS;
    g_string_append_printf(code, "--__Allele%u.G%u<0&&__Allele.At(%u,out __Allele%u.G%u)", class, site, site, class,
                           site);
}

void gates_append_classes(GString *code, guint first, guint end) {
    for (guint site = first; site < end; site++) {
        if (site == first || site % GATES_PER_CLASS == 0)
            g_string_append_printf(code,
                                   "[global::System.Runtime.CompilerServices.CompilerGenerated]\n"
                                   "internal static class __Allele%u { internal static int ",
                                   site / GATES_PER_CLASS);
        gboolean is_last = site + 1 == end || (site + 1) % GATES_PER_CLASS == 0;
        g_string_append_printf(code, "G%u%s", site, is_last ? "; }\n" : ",");
    }
}
