#include "scan/settings.h"

#include "scan/frameworks.h"

enum { USUAL_MOST_PER_MEMBER = 64 };

const char *const scan_property_names[] = {
    "FrameShiftEnabled",
    "FrameShiftVerifyMutantCompilation",
    "FrameShiftReportTrivialMutants",
    "FrameShiftEnableRegexPatternMutations",
    "FrameShiftMaxMutantsPerMember",
    "AlleleTestAnalyzers",
    NULL,
};

static char *trimmed(const Project *project, const char *name) {
    return g_strstrip(g_strdup(project_property(project, name)));
}

static gboolean is_not_false(const Project *project, const char *name) {
    g_autofree char *value = trimmed(project, name);
    return g_ascii_strcasecmp(value, "false") != 0;
}

static guint most_per_member(const Project *project) {
    g_autofree char *value = trimmed(project, "FrameShiftMaxMutantsPerMember");
    gint64 number = USUAL_MOST_PER_MEMBER;
    g_ascii_string_to_signed(value, 10, G_MININT32, G_MAXINT32, &number, NULL);
    return (guint)MAX(number, 1);
}

// assets/Scan.targets gives FrameShiftTestAnalyzers with commas, since a semicolon would not reach an analyzer.
static guint chosen_frameworks(const Project *project) {
    g_auto(GStrv) names = g_strsplit(project_property(project, "AlleleTestAnalyzers"), ",", -1);
    guint chosen = 0;
    for (char **name = names; *name; name++)
        chosen |= g_ascii_strcasecmp(g_strstrip(*name), "Discovery") == 0 ? G_MAXUINT : framework_bit(*name);
    return chosen ? chosen : G_MAXUINT;
}

ScanSettings scan_settings_of(const Project *project) {
    return (ScanSettings){
        .is_enabled = is_not_false(project, "FrameShiftEnabled"),
        .verifies_compilation = is_not_false(project, "FrameShiftVerifyMutantCompilation"),
        .reports_trivial = is_not_false(project, "FrameShiftReportTrivialMutants"),
        .mutates_patterns = is_not_false(project, "FrameShiftEnableRegexPatternMutations"),
        .most_per_member = most_per_member(project),
        .frameworks = chosen_frameworks(project),
    };
}
