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
        string[] reports = ["GITHUB_REPORTER", "HTML_REPORTER", "JUNIT_REPORTER", "JSON_REPORT", "ARTIFACT_UPLOAD"];
        foreach (var report in reports)
        {
            Environment.SetEnvironmentVariable("TUNIT_DISABLE_" + report, "true");
        }
        var results = Path.Combine(assembly.Folder, "TestResults");
        // MSTest reads the first if testconfig.json has a section for it, and the second if not.
        Environment.SetEnvironmentVariable("mstest__parallelism__enabled", "false");
        Environment.SetEnvironmentVariable(
            "TESTINGPLATFORM_EXPERIMENTAL_VSTEST_RUNSETTINGS",
            RunSettings.Xml(assembly, ("DisableParallelization", "true"), ("ResultsDirectory", results)));
        // A progress display has a thread that would wake in every clone.
        return ["--no-progress", "--no-ansi", "--results-directory", results];
    }
}
