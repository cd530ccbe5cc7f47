using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing;

/// <summary>Runs generators and analyzers on source text. Safe to call from parallel tests.</summary>
/// <remarks>
/// The source is compiled against the assemblies of the test host. Null options mean
/// <see cref="GeneratorTestOptions.Default"/>. If a generator or analyzer throws, the run fails with a
/// <see cref="GeneratorAssertionException"/>.
/// </remarks>
public static class GeneratorTest
{
    /// <summary>The compilation that a run on this source would start from.</summary>
    public static CSharpCompilation CreateCompilation(string source, GeneratorTestOptions? options = null) =>
        Compilations.Create(source, options ?? GeneratorTestOptions.Default);

    /// <summary>Builds an assembly in memory, for <see cref="GeneratorTestOptions.AdditionalReferences"/>.</summary>
    /// <exception cref="GeneratorAssertionException">The source does not compile.</exception>
    public static MetadataReference CompileToReference(
        string source, string assemblyName, GeneratorTestOptions? options = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(assemblyName);
        CSharpCompilation compilation = CreateCompilation(source, options).WithAssemblyName(assemblyName);
        return References.FromImage(Compilations.Emit(compilation, $"The assembly '{assemblyName}'"));
    }

    /// <summary>Runs a new instance of a generator once.</summary>
    public static GeneratorTestResult Run<TGenerator>(string source, GeneratorTestOptions? options = null)
        where TGenerator : IIncrementalGenerator, new() =>
        Run(new TGenerator(), source, options);

    /// <summary>Runs the given incremental generator once.</summary>
    public static GeneratorTestResult Run(
        IIncrementalGenerator generator, string source, GeneratorTestOptions? options = null)
    {
        ArgumentNullException.ThrowIfNull(generator);
        return Run(generator.AsSourceGenerator(), source, options);
    }

    /// <summary>Runs the given non-incremental generator once.</summary>
    public static GeneratorTestResult Run(
        ISourceGenerator generator, string source, GeneratorTestOptions? options = null)
    {
        ArgumentNullException.ThrowIfNull(generator);
        return Run([generator], source, options);
    }

    /// <summary>Runs several generators together. Convert an incremental one with <c>AsSourceGenerator()</c>.</summary>
    public static GeneratorTestResult Run(
        IEnumerable<ISourceGenerator> generators, string source, GeneratorTestOptions? options = null) =>
        GeneratorRun.First(Arguments.AtLeastOne(generators), TestProject.Create(source, options));

    /// <summary>Runs a generator twice on one driver. The source is parsed anew, even if it stays the same.</summary>
    /// <param name="source">The source of the first run.</param>
    /// <param name="mutateForSecondRun">Makes the source of the second run from that of the first.</param>
    /// <param name="options">The options of both runs.</param>
    /// <seealso cref="GeneratorTestResult.RerunWithEdit"/>
    public static (GeneratorTestResult First, GeneratorTestResult Second) RunTwice<TGenerator>(
        string source, Func<string, string>? mutateForSecondRun = null, GeneratorTestOptions? options = null)
        where TGenerator : IIncrementalGenerator, new()
    {
        GeneratorTestResult first = Run<TGenerator>(source, options);
        string changed = mutateForSecondRun is null ? source : mutateForSecondRun(source);
        return (first, first.RerunWithSource(changed));
    }

    /// <summary>Runs a generator twice on one driver, with any change to the compilation in between.</summary>
    /// <param name="source">The source of the first run.</param>
    /// <param name="changeForSecondRun">Gets the input of the first run, without generated files.</param>
    /// <param name="options">The options of both runs.</param>
    public static (GeneratorTestResult First, GeneratorTestResult Second) RunTwiceWithCompilationChange<TGenerator>(
        string source, Func<Compilation, Compilation> changeForSecondRun, GeneratorTestOptions? options = null)
        where TGenerator : IIncrementalGenerator, new()
    {
        ArgumentNullException.ThrowIfNull(changeForSecondRun);
        GeneratorTestResult first = Run<TGenerator>(source, options);
        return (first, first.RerunWithCompilation(changeForSecondRun));
    }

    /// <summary>Runs a new instance of an analyzer.</summary>
    /// <returns>The diagnostics of the compiler and the analyzer that pass the prefix, in source order.</returns>
    public static Task<ImmutableArray<Diagnostic>> RunAnalyzerAsync<TAnalyzer>(
        string source, GeneratorTestOptions? options = null)
        where TAnalyzer : DiagnosticAnalyzer, new() =>
        RunAnalyzersAsync(source, [new TAnalyzer()], options);

    /// <summary>Runs one or more analyzers together.</summary>
    /// <returns>The diagnostics of the compiler and the analyzers that pass the prefix, in source order.</returns>
    public static async Task<ImmutableArray<Diagnostic>> RunAnalyzersAsync(
        string source, IEnumerable<DiagnosticAnalyzer> analyzers, GeneratorTestOptions? options = null)
    {
        TestProject project = TestProject.Create(source, options);
        return project.Filter(
            await AnalyzerRun.RunAsync(Arguments.AtLeastOne(analyzers), project, project.Compilation)
                .ConfigureAwait(false));
    }
}
