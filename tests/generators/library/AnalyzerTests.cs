namespace Allele.Generators.Testing.Tests;

public class AnalyzerTests
{
    private const string Source = "class A { }\n#warning here";

    [Theory]
    [InlineData(null, "T001 CS1030")]
    [InlineData("T", "T001")]
    public async Task TheCompilersDiagnosticsComeTooUnlessFiltered(string? prefix, string expected) => Assert.Equal(
        expected,
        Ids(await GeneratorTest.RunAnalyzerAsync<UnsealedAnalyzer>(Source, new() { DiagnosticIdPrefix = prefix })));

    [Fact]
    public async Task DiagnosticsAreOrderedByPathPositionAndId()
    {
        var diagnostics = await GeneratorTest.RunAnalyzersAsync(
            "class Y { } class X { }",
            [new TypeAnalyzer(Rules.Of("a002"), context => context.Symbol.Name), new UnsealedAnalyzer()],
            new() { SourcePath = "a.cs", AdditionalSources = [new("B.cs", "          class Z { }")] });
        Assert.Equal(
            ["T001 About Z", "a002 About Z", "T001 About Y", "a002 About Y", "T001 About X", "a002 About X"],
            diagnostics.Select(diagnostic => $"{diagnostic.Id} {diagnostic.GetMessage()}"));
    }

    [Fact]
    public async Task AnAnalyzerSeesFilesAndOptions()
    {
        var analyzer = new TypeAnalyzer(Rules.Of("T002"), context =>
        {
            context.Options.AnalyzerConfigOptionsProvider.GlobalOptions.TryGetValue("key", out string? value);
            return $"{context.Options.AdditionalFiles.Single().GetText()} {value}";
        });
        var diagnostics = await GeneratorTest.RunAnalyzersAsync("class A { }", [analyzer], new()
        {
            AdditionalFiles = [new("words.txt", "text")],
            GlobalOptions = new Dictionary<string, string> { ["key"] = "value" },
        });
        Assert.Equal("About text value", Assert.Single(diagnostics).GetMessage());
    }

    [Fact]
    public async Task ASeverityTurnsARuleOn()
    {
        var analyzer = new TypeAnalyzer(Rules.Of("T002", enabled: false), _ => "it");
        Assert.Empty(await GeneratorTest.RunAnalyzersAsync("class A { }", [analyzer]));
        var severities = new Dictionary<string, ReportDiagnostic> { ["T002"] = ReportDiagnostic.Error };
        var diagnostics =
            await GeneratorTest.RunAnalyzersAsync(
                "class A { }", [analyzer], new() { DiagnosticSeverities = severities });
        Assert.Equal(DiagnosticSeverity.Error, Assert.Single(diagnostics).Severity);
    }

    [Fact]
    public async Task AnalyzersCanRunOnTheOutputOfGenerators()
    {
        var result = new NameGenerator().Run(Source, new() { DiagnosticIdPrefix = "T" });
        var diagnostics = await result.RunAnalyzersAsync(new UnsealedAnalyzer());
        Assert.Equal(["About A", "About AName"], diagnostics.Select(diagnostic => diagnostic.GetMessage()));
    }

    [Fact]
    public async Task EveryCrashIsListed()
    {
        string message =
            await FailureOfAsync(() => GeneratorTest.RunAnalyzerAsync<CrashingAnalyzer>("class A { } class B { }"));
        Assert.StartsWith($"Analyzers threw 2 exceptions:\n  - Analyzer '{typeof(CrashingAnalyzer)}' threw", message);
        Assert.Contains("cannot read A", message);
        Assert.Contains("cannot read B", message);
        Assert.EndsWith("\nIf that is intended, set GeneratorTestOptions.AllowGeneratorExceptions.", message);
    }

    [Fact]
    public async Task AnAllowedCrashIsADiagnosticWhateverThePrefix() => Assert.Equal(
        "AD0001",
        Ids(await GeneratorTest.RunAnalyzerAsync<CrashingAnalyzer>(
            Source, new() { AllowGeneratorExceptions = true, DiagnosticIdPrefix = "T" })));

    [Fact]
    public async Task BadArgumentsAreRejected()
    {
        await Assert.ThrowsAsync<ArgumentNullException>("analyzers", () => GeneratorTest.RunAnalyzersAsync("", null!));
        await Assert.ThrowsAsync<ArgumentException>("analyzers", () => GeneratorTest.RunAnalyzersAsync("", []));
        await Assert.ThrowsAsync<ArgumentException>("analyzers", () => new NameGenerator().Run().RunAnalyzersAsync());
    }

    private static string Ids(ImmutableArray<Diagnostic> diagnostics) =>
        string.Join(' ', diagnostics.Select(diagnostic => diagnostic.Id));
}
