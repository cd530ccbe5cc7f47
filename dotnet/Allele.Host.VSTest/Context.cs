using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;

namespace Allele.Host.VSTest;

/// <summary>The settings of dotnet test, with parallelism off and results in the output folder.</summary>
internal sealed class Context(TestAssembly assembly) : IRunContext, IRunSettings
{
    public bool KeepAlive => false;

    public bool InIsolation => true;

    public bool IsDataCollectionEnabled => false;

    public bool IsBeingDebugged => false;

    public string TestRunDirectory => Path.Combine(assembly.Folder, "TestResults");

    public string? SolutionDirectory => null;

    public IRunSettings RunSettings => this;

    public string SettingsXml => field ??= Host.RunSettings.Xml(
        assembly,
        ("DisableParallelization", "true"),
        ("DesignMode", "false"),
        ("CollectSourceInformation", "false"),
        ("ResultsDirectory", TestRunDirectory));

    public ISettingsProvider? GetSettings(string? settingsName) => null;

    public ITestCaseFilterExpression? GetTestCaseFilter(
        IEnumerable<string>? supportedProperties, Func<string, TestProperty?> propertyProvider) => null;
}
