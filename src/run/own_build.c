#include "run/own_build.h"

#include "platform/files.h"
#include "run/coverage.h"

static gboolean try_assemblies(const Rig *woven, const Court *court, const Mutant *mutant, const GPtrArray *assemblies,
                               Verdict *verdict, GError **error) {
    g_autoptr(Rig) rig = rig_new(woven->toolchain, woven->tests, woven->site_count, woven->scratch, error);
    for (guint i = 0; rig && i < assemblies->len; i++)
        rig_add_assembly(rig, assemblies->pdata[i]);
    g_autoptr(Ladder) ladder = rig ? ladder_new(rig, court->baseline, FALSE, error) : NULL;
    g_autoptr(Ladder) unmutated = ladder ? ladder_new(woven, court->baseline, FALSE, error) : NULL;
    g_autoptr(GArray) no_sites = g_array_new(FALSE, FALSE, sizeof(guint));
    Mutant compiled_in = *mutant;
    compiled_in.sites = no_sites;
    Court own = *court;
    own.ladder = ladder;
    own.unmutated = unmutated;
    own.uses_coverage = FALSE;
    return unmutated && trial_run(&own, &compiled_in, verdict, error);
}

gboolean own_build_try(Rebuilder *rebuilder, const Rig *rig, const Court *court, const Mutant *mutant, Verdict *verdict,
                       GError **error) {
    g_autofree char *folder = g_strdup_printf("%s/build-%u", rig->scratch, mutant->number);
    g_auto(Built) built = {0};
    gint64 began_us = g_get_monotonic_time();
    gboolean is_tried =
        files_make_folder(folder, error) && rebuilder_build(rebuilder, rig->tests, mutant, folder, &built, error);
    gint64 built_us = g_get_monotonic_time();
    if (is_tried && built.kind == BUILT_CHANGED)
        is_tried = try_assemblies(rig, court, mutant, built.assemblies, verdict, error);
    else if (is_tried && built.kind == BUILT_WITH_ERROR)
        *verdict = (Verdict){STATUS_COMPILE_ERROR, NO_TEST, .reason = g_steal_pointer(&built.error)};
    else if (is_tried && built.kind == BUILT_ENDLESSLY)
        *verdict = (Verdict){STATUS_TIMEOUT, NO_TEST,
                             .reason = g_strdup("The build ran for far longer than without the mutant.")};
    else if (is_tried && !coverage_exists(court->baseline, mutant))
        *verdict = (Verdict){STATUS_SURVIVED, NO_TEST, .faced_all = TRUE};
    files_remove(folder, NULL);
    g_debug("Mutant %s: built in %.3f s, tried in %.3f s", mutant->result.id,
            (double)(built_us - began_us) / G_TIME_SPAN_SECOND,
            (double)(g_get_monotonic_time() - built_us) / G_TIME_SPAN_SECOND);
    return is_tried;
}
