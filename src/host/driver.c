#include "host/driver.h"

#include "base/error.h"
#include "platform/files.h"

// The first row whose files are all in the output folder applies.
static const struct {
    const char *name;
    const char *files[2];
} drivers[] = {
    {"Xunit3", {"xunit.v3.core.dll"}},
    {"Xunit2", {"xunit.execution.dotnet.dll"}},
    {"NUnit", {"nunit.framework.dll"}},
    {"Platform", {"TUnit.Engine.dll"}},
    {"Platform", {"Microsoft.Testing.Platform.dll", "*.testconfig.json"}},
    {"VSTest", {"*TestAdapter.dll", "Microsoft.VisualStudio.TestPlatform.ObjectModel.dll"}},
    {"Platform", {"Microsoft.Testing.Platform.dll"}},
};

static gboolean has_file(const GPtrArray *names, const char *pattern) {
    for (guint i = 0; pattern && i < names->len; i++)
        if (g_pattern_match_simple(pattern, names->pdata[i]))
            return TRUE;
    return !pattern;
}

const char *driver_for(const Project *tests, GError **error) {
    g_autofree char *output = g_path_get_dirname(tests->assembly);
    g_autoptr(GPtrArray) names = files_list(output, error);
    if (!names)
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(drivers); i++)
        if (has_file(names, drivers[i].files[0]) && has_file(names, drivers[i].files[1]))
            return drivers[i].name;
    fail(error, EXIT_NO_TESTS, "%s uses no test framework that allele knows. Add xUnit, NUnit, MSTest or TUnit to it.",
         tests->name);
    return NULL;
}
