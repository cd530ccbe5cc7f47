namespace Allele.Host.Platform;

/// <summary>Turns off parallelism, telemetry and reports.</summary>
internal static class Settings
{
    /// <summary>
    /// Returns the application's arguments. Most settings go through the environment, because an application refuses
    /// an option that none of its extensions knows.
    /// </summary>
    public static string[] Apply(TestAssembly assembly)
    {
        Environment.SetEnvironmentVariable("TESTINGPLATFORM_TELEMETRY_OPTOUT", "1");
        Environment.SetEnvironmentVariable("TESTINGPLATFORM_NOBANNER", "1");
        Environment.SetEnvironmentVariable("TUNIT_MAX_PARALLEL_TESTS", "1");
        foreach (var report in new[] { "GITHUB_REPORTER", "HTML_REPORTER", "JUNIT_REPORTER", "JSON_REPORT", "ARTIFACT_UPLOAD" })
        {
            Environment.SetEnvironmentVariable("TUNIT_DISABLE_" + report, "true");
        }
        Environment.SetEnvironmentVariable("mstest__parallelism__enabled", "false");
        return ["--no-progress", "--no-ansi", "--results-directory", Path.Combine(assembly.Folder, "TestResults")];
    }
}
