using System.Reflection;
using Microsoft.CodeAnalysis.Diagnostics;
using StepsByName = System.Collections.Immutable.ImmutableDictionary<
    string, System.Collections.Immutable.ImmutableArray<Microsoft.CodeAnalysis.IncrementalGeneratorRunStep>>;

namespace Allele.Generators.Testing;

/// <summary>What one run of generators produced. It never changes, so any number of reruns can start from it.</summary>
/// <remarks>A check that fails throws <see cref="GeneratorAssertionException"/>.</remarks>
public sealed class GeneratorTestResult
{
    private const string Subject = "The source with the generated code";

    private readonly TestProject project;
    private readonly GeneratorDriver driver;

    internal GeneratorTestResult(TestProject project, GeneratorDriver driver, Compilation output)
    {
        this.project = project;
        this.driver = driver;
        OutputCompilation = output;
        RawResult = driver.GetRunResult();
        Diagnostics = project.Filter(RawResult.Diagnostics);
        TrackedSteps = Merge(RawResult.Results.Select(run => run.TrackedSteps));
        TrackedOutputSteps = Merge(RawResult.Results.Select(run => run.TrackedOutputSteps));

        IEnumerable<GeneratedSource> sources = RawResult.Results
            .SelectMany(run => run.GeneratedSources)
            .Select(source => new GeneratedSource(source.HintName, source.SourceText.ToString()));
        GeneratedSources = project.Options.SortGeneratedSourcesByHintName
            ? [.. sources.OrderBy(source => source.HintName, StringComparer.Ordinal)]
            : [.. sources];
    }

    /// <summary>The files of all generators, including those added after initialization.</summary>
    public ImmutableArray<GeneratedSource> GeneratedSources { get; }

    /// <summary>The generators' diagnostics that pass <see cref="GeneratorTestOptions.DiagnosticIdPrefix"/>.</summary>
    public ImmutableArray<Diagnostic> Diagnostics { get; }

    /// <summary>The input together with the generated files.</summary>
    public Compilation OutputCompilation { get; }

    /// <summary>Roslyn's own result, unfiltered.</summary>
    public GeneratorDriverRunResult RawResult { get; }

    /// <summary>The steps that have a tracking name. Generators that use the same name share an entry.</summary>
    public StepsByName TrackedSteps { get; }

    /// <summary>The steps that add files, under names such as <c>SourceOutput</c>.</summary>
    public StepsByName TrackedOutputSteps { get; }

    /// <summary>The errors of <see cref="OutputCompilation"/>, whatever their id.</summary>
    public ImmutableArray<Diagnostic> GetCompilationErrors() => Compilations.Errors(OutputCompilation.GetDiagnostics());

    /// <summary>Checks that there is exactly one generated file, and returns its text.</summary>
    public string GetSingleSource() =>
        GeneratedSources is [var only] ? only.Text : throw WrongCount("1 generated source", GeneratedSources.Length);

    /// <summary>Checks that exactly one hint name ends with the suffix, and returns the text of its file.</summary>
    public string GetSource(string hintNameSuffix)
    {
        ArgumentException.ThrowIfNullOrEmpty(hintNameSuffix);
        GeneratedSource[] matches =
            [.. GeneratedSources.Where(source => source.HintName.EndsWith(hintNameSuffix, StringComparison.Ordinal))];
        return matches is [var only]
            ? only.Text
            : throw WrongCount($"1 generated source whose hint name ends with '{hintNameSuffix}'", matches.Length);
    }

    /// <summary>All generated files as one text, each under a line <c>// ==== hint</c>, joined by LF.</summary>
    public string ToSnapshotText() =>
        string.Join('\n', GeneratedSources.Select(source => $"// ==== {source.HintName}\n{source.Text}"));

    /// <summary>Checks that <see cref="OutputCompilation"/> has no errors. Warnings pass.</summary>
    public GeneratorTestResult AssertCompilesCleanly()
    {
        ImmutableArray<Diagnostic> errors = GetCompilationErrors();
        return errors.IsEmpty ? this : throw Failure.Of(Compilations.DescribeErrors(Subject, errors), HintNames());
    }

    /// <summary><see cref="AssertCompilesCleanly"/>, then <see cref="GetSingleSource"/>.</summary>
    public string AssertCompilesCleanlyAndGetSource() => AssertCompilesCleanly().GetSingleSource();

    /// <summary>Checks that no file was generated.</summary>
    public GeneratorTestResult AssertNoGeneratedSources() =>
        GeneratedSources.IsEmpty ? this : throw WrongCount("0 generated sources", GeneratedSources.Length);

    /// <summary>Runs again after a small edit, as an editor would. Other files stay as they are.</summary>
    /// <param name="oldText">Text that occurs exactly once in the file.</param>
    /// <param name="newText">Its replacement, which may be empty.</param>
    /// <param name="path">A source or additional file. Null means the source under test.</param>
    public GeneratorTestResult RerunWithEdit(string oldText, string newText, string? path = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldText);
        ArgumentNullException.ThrowIfNull(newText);
        return GeneratorRun.Next(driver, project.WithEdit(path ?? project.Options.SourcePath, oldText, newText));
    }

    /// <summary>Runs again with the source under test replaced by a fresh parse of this text.</summary>
    public GeneratorTestResult RerunWithSource(string source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return GeneratorRun.Next(driver, project.WithSource(source));
    }

    /// <summary>Runs again with a global analyzer-config option set, or removed if the value is null.</summary>
    public GeneratorTestResult RerunWithGlobalOption(string key, string? value)
    {
        ArgumentException.ThrowIfNullOrEmpty(key);
        return GeneratorRun.Next(driver, project.WithGlobalOption(key, value));
    }

    /// <summary>Runs again on a changed compilation.</summary>
    /// <param name="change">Gets the input of this run, without generated files.</param>
    public GeneratorTestResult RerunWithCompilation(Func<Compilation, Compilation> change)
    {
        ArgumentNullException.ThrowIfNull(change);
        Compilation changed =
            change(project.Compilation) ?? throw new ArgumentException("The function returned null.", nameof(change));
        return GeneratorRun.Next(driver, project with { Compilation = changed });
    }

    /// <summary>Runs analyzers or suppressors on <see cref="OutputCompilation"/>, as a build does.</summary>
    /// <returns>The diagnostics of the compiler and the analyzers that pass the prefix, in source order.</returns>
    public async Task<ImmutableArray<Diagnostic>> RunAnalyzersAsync(params DiagnosticAnalyzer[] analyzers) =>
        project.Filter(
            await AnalyzerRun.RunAsync(Arguments.AtLeastOne(analyzers), project, OutputCompilation)
                .ConfigureAwait(false));

    /// <summary>Builds <see cref="OutputCompilation"/> and loads it. Each call has static fields of its own.</summary>
    public Assembly LoadAssembly() => OutputLoader.Load(OutputCompilation, project.Options, Subject);

    /// <summary>Compiles a C# expression into the output, runs it and returns its value.</summary>
    /// <remarks>
    /// The expression stands in a file of its own, in the global namespace, and sees internal members. Each call has
    /// static fields of its own. What the expression throws reaches the caller unwrapped.
    /// </remarks>
    /// <typeparam name="T">The type of the value. For a type that only the output has, use <c>dynamic</c>.</typeparam>
    public T Evaluate<T>(string expression)
    {
        ArgumentException.ThrowIfNullOrEmpty(expression);
        return Evaluation.Run<T>(expression, OutputCompilation, project.Options);
    }

    private static StepsByName Merge(IEnumerable<StepsByName> generators) =>
        generators.SelectMany(steps => steps)
            .GroupBy(named => named.Key, named => named.Value)
            .ToImmutableDictionary(name => name.Key, name => name.SelectMany(steps => steps).ToImmutableArray());

    private GeneratorAssertionException WrongCount(string expected, int actual) =>
        Failure.Of($"Expected {expected}, but found {actual}.", HintNames());

    private string HintNames() => Failure.List("Generated sources", GeneratedSources.Select(source => source.HintName));
}
