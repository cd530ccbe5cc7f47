using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing.Tests;

public class RunTests
{
    private const string OptOut = "\nIf that is intended, set GeneratorTestOptions.AllowGeneratorExceptions.";

    private static readonly Pipeline CrashesAtOnce = new(_ => throw new FormatException("too early"));

    [Fact]
    public void AGeneratorSeesEverySourceFile()
    {
        var result = GeneratorTest.Run<NameGenerator>(
            "class A { }", new() { AdditionalSources = [new("B.cs", "class B { }")] });
        Assert.Equal(["A.g.cs", "B.g.cs"], result.GeneratedSources.Select(source => source.HintName));
        Assert.Equal(4, result.OutputCompilation.SyntaxTrees.Count());
    }

    [Fact]
    public void GeneratedTreesHaveTheLanguageVersionOfTheInput()
    {
        var result =
            GeneratorTest.Run<NameGenerator>("class A { }", new() { LanguageVersion = LanguageVersion.CSharp9 });
        var options = (CSharpParseOptions)Assert.Single(result.RawResult.GeneratedTrees).Options;
        Assert.Equal(LanguageVersion.CSharp9, options.LanguageVersion);
    }

    [Fact]
    public void ANonIncrementalGeneratorRuns() => Assert.Equal(
        "// 2",
        GeneratorTest.Run(new TreeCountGenerator(), "", new() { AdditionalSources = [new("B.cs", "")] })
            .GetSingleSource());

    [Fact]
    public void SeveralGeneratorsShareOneResult()
    {
        var result = GeneratorTest.Run(
            [
                new NameGenerator().AsSourceGenerator(),
                new TreeCountGenerator(),
                new NeverCachedGenerator().AsSourceGenerator(),
            ],
            "class A { }");
        Assert.Equal(["A.g.cs", "Count.g.cs", "A.g.cs"], result.GeneratedSources.Select(source => source.HintName));
        Assert.Single(result.TrackedSteps["Names"]);
        Assert.Single(result.TrackedSteps["Models"]);
        Assert.Equal(3, Assert.Single(result.TrackedOutputSteps, named => named.Key == "SourceOutput").Value.Length);
        Assert.Single(result.TrackedOutputSteps);
    }

    [Fact]
    public void FilesHaveTheirOwnOptionsOverTheGlobalOnes()
    {
        static string Show(AnalyzerConfigOptions options) =>
            string.Join(' ', options.Keys.Select(key => key.ToUpperInvariant()).Order()
                .Select(key => options.TryGetValue(key, out string? value) ? value : "?"));

        var generator = new Pipeline(context => context.RegisterSourceOutput(
            context.CompilationProvider.Combine(context.AdditionalTextsProvider.Collect())
                .Combine(context.AnalyzerConfigOptionsProvider),
            (output, input) =>
            {
                var ((compilation, texts), config) = input;
                string[] lines =
                [
                    Show(config.GlobalOptions),
                    .. compilation.SyntaxTrees.Select(tree => Show(config.GetOptions(tree))),
                    .. texts.Select(text => $"{text.Path} {text.GetText()} {Show(config.GetOptions(text))}"),
                    config.GlobalOptions.TryGetValue("absent", out _).ToString(),
                ];
                output.AddSource("Seen.cs", string.Join('|', lines));
            }));
        var result = generator.Run("", new()
        {
            AdditionalSources = [new("B.cs", "")],
            AdditionalFiles = [new("one.txt", "1"), new("two.txt", "2")],
            GlobalOptions = new Dictionary<string, string> { ["a"] = "a", ["b"] = "b" },
            FileOptions = new Dictionary<string, IReadOnlyDictionary<string, string>>
            {
                ["B.cs"] = new Dictionary<string, string> { ["B"] = "code" },
                ["two.txt"] = new Dictionary<string, string> { ["c"] = "text" },
            },
        });
        Assert.Equal("a b|a b|a code|one.txt 1 a b|two.txt 2 a b text|False", result.GetSingleSource());
    }

    [Theory]
    [InlineData(null, "AB1 ab2 XAB3")]
    [InlineData("AB", "AB1")]
    public void ThePrefixFiltersDiagnosticsButNotTheRawResult(string? prefix, string expected)
    {
        string[] ids = ["AB1", "ab2", "XAB3"];
        var result = Pipeline
            .Producing(output =>
                Array.ForEach(ids, id => output.ReportDiagnostic(Diagnostic.Create(Rules.Of(id), null))))
            .Run(options: new() { DiagnosticIdPrefix = prefix });
        Assert.Equal(expected, string.Join(' ', result.Diagnostics.Select(diagnostic => diagnostic.Id)));
        Assert.Equal(3, result.RawResult.Diagnostics.Length);
    }

    [Fact]
    public void ACrashFailsWithItsStack()
    {
        string message = FailureOf(() => GeneratorTest.Run<CrashingGenerator>("class Bad { }"));
        Assert.StartsWith(
            $"The generator {typeof(CrashingGenerator)} threw System.FormatException: no bad classes", message);
        Assert.Contains("CrashingGenerator.Crash()", message);
        Assert.EndsWith(OptOut, message);
    }

    [Fact]
    public void EveryGeneratorThatCrashedIsNamed()
    {
        IIncrementalGenerator[] generators = [new NameGenerator(), CrashesAtOnce, new CrashingGenerator()];
        string message =
            FailureOf(() => GeneratorTest.Run(generators.Select(one => one.AsSourceGenerator()), "class Bad { }"));
        Assert.StartsWith($"The generator {typeof(Pipeline)} threw System.FormatException: too early", message);
        Assert.Contains($"\nThe generator {typeof(CrashingGenerator)} threw", message);
        Assert.DoesNotContain(nameof(NameGenerator), message);
    }

    [Fact]
    public void ACrashInTheSecondRunFails()
    {
        Assert.EndsWith(
            OptOut, FailureOf(() => GeneratorTest.RunTwice<CrashingGenerator>("class A { }", _ => "class Bad { }")));
        Assert.EndsWith(OptOut, FailureOf(() => GeneratorTest.RunTwiceWithCompilationChange<CrashingGenerator>(
            "class A { }", input => input.AddSyntaxTrees(CSharpSyntaxTree.ParseText("class Bad { }")))));
    }

    [Fact]
    public void AnAllowedCrashIsADiagnosticWhateverThePrefix()
    {
        var options = new GeneratorTestOptions { AllowGeneratorExceptions = true, DiagnosticIdPrefix = "T" };
        Assert.Equal("CS8785", Assert.Single(new CrashingGenerator().Run("class Bad { }", options).Diagnostics).Id);
        Assert.Equal("CS8784", Assert.Single(CrashesAtOnce.Run("", options).Diagnostics).Id);
    }

    [Fact]
    public void ParallelRunsKeepTheirOwnResults() => Parallel.For(0, 16, index =>
    {
        var result = GeneratorTest.Run<NameGenerator>($"class C{index} {{ }}");
        Assert.Contains($"\"C{index}\"", result.AssertCompilesCleanlyAndGetSource());
    });

    [Fact]
    public void BadArgumentsAreRejected()
    {
        RejectsNull("source", () => GeneratorTest.Run<NameGenerator>(null!));
        RejectsNull("generator", () => GeneratorTest.Run((IIncrementalGenerator)null!, ""));
        RejectsNull("generator", () => GeneratorTest.Run((ISourceGenerator)null!, ""));
        RejectsNull("generators", () => GeneratorTest.Run((ISourceGenerator[])null!, ""));
        Rejects("generators", () => GeneratorTest.Run([], ""), "At least one is needed.");
        Rejects("generators", () => GeneratorTest.Run([new TreeCountGenerator(), null!], ""), "An item is null.");
    }
}
