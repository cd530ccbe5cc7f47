using System.Reflection;
using Microsoft.CodeAnalysis.CSharp;

namespace Allele.Generators.Testing;

/// <summary>The project around the source under test, and what to keep of the results.</summary>
/// <remarks>An array that is set to <see langword="default"/> reads as empty.</remarks>
public sealed record GeneratorTestOptions
{
    private readonly ImmutableArray<MetadataReference> additionalReferences = [];
    private readonly ImmutableArray<Assembly> additionalAssemblies = [];
    private readonly ImmutableArray<TestFile> additionalSources = [];
    private readonly ImmutableArray<TestFile> additionalFiles = [];

    /// <summary>The options used when none are given.</summary>
    public static GeneratorTestOptions Default { get; } = new();

    /// <summary>The name of the compilation.</summary>
    public string AssemblyName { get; init; } = "TestAssembly";

    /// <summary>The C# version of the input and of the generated files.</summary>
    public LanguageVersion LanguageVersion { get; init; } = LanguageVersion.Latest;

    /// <summary>The nullable context of the project. Below C# 8 it must be disabled.</summary>
    public NullableContextOptions NullableContextOptions { get; init; } = NullableContextOptions.Enable;

    /// <summary>What the compilation builds. Top-level statements need an application.</summary>
    public OutputKind OutputKind { get; init; } = OutputKind.DynamicallyLinkedLibrary;

    /// <summary>Whether unsafe code compiles.</summary>
    public bool AllowUnsafe { get; init; }

    /// <summary>References besides the assemblies of the test host.</summary>
    public ImmutableArray<MetadataReference> AdditionalReferences
    {
        get => additionalReferences;
        init => additionalReferences = OrEmpty(value);
    }

    /// <summary>Loaded assemblies to reference through their files.</summary>
    public ImmutableArray<Assembly> AdditionalAssemblies
    {
        get => additionalAssemblies;
        init => additionalAssemblies = OrEmpty(value);
    }

    /// <summary>The path of the source under test. Empty by default.</summary>
    public string SourcePath { get; init; } = "";

    /// <summary>C# files to compile after the source under test.</summary>
    public ImmutableArray<TestFile> AdditionalSources
    {
        get => additionalSources;
        init => additionalSources = OrEmpty(value);
    }

    /// <summary>Files that are not compiled, like MSBuild's <c>AdditionalFiles</c> items.</summary>
    public ImmutableArray<TestFile> AdditionalFiles
    {
        get => additionalFiles;
        init => additionalFiles = OrEmpty(value);
    }

    /// <summary>Analyzer-config options for the whole project, such as <c>build_property.RootNamespace</c>.</summary>
    public IReadOnlyDictionary<string, string> GlobalOptions { get; init; } = ImmutableDictionary<string, string>.Empty;

    /// <summary>Analyzer-config options by the path of their file. They lie over the global ones.</summary>
    public IReadOnlyDictionary<string, IReadOnlyDictionary<string, string>> FileOptions { get; init; } =
        ImmutableDictionary<string, IReadOnlyDictionary<string, string>>.Empty;

    /// <summary>Severities by diagnostic id. This also turns on a rule that is off by default.</summary>
    public IReadOnlyDictionary<string, ReportDiagnostic> DiagnosticSeverities { get; init; } =
        ImmutableDictionary<string, ReportDiagnostic>.Empty;

    /// <summary>Keeps only diagnostics whose id starts with this, and those that report a crash.</summary>
    public string? DiagnosticIdPrefix { get; init; }

    /// <summary>Sorts generated files by hint name. Otherwise they stay in the order they were added.</summary>
    public bool SortGeneratedSourcesByHintName { get; init; }

    /// <summary>Lets a generator or analyzer throw without failing the test. The crash is then a diagnostic.</summary>
    public bool AllowGeneratorExceptions { get; init; }

    private static ImmutableArray<T> OrEmpty<T>(ImmutableArray<T> items) => items.IsDefault ? [] : items;
}
