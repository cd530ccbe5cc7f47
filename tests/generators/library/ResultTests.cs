namespace Allele.Generators.Testing.Tests;

public class ResultTests
{
    private static readonly Pipeline None = Pipeline.Emitting();
    private static readonly Pipeline One = Pipeline.Emitting(("One.g.cs", "#warning passes"));
    private static readonly Pipeline Three =
        Pipeline.Emitting(("b.g.cs", "// b"), ("a.g.cs", "// a\r\n"), ("C.cs", "// c"));

    [Fact]
    public void SourcesKeepTheirOrderUnlessSorted()
    {
        GeneratedSource a = new("a.g.cs", "// a\r\n"), b = new("b.g.cs", "// b"), c = new("C.cs", "// c");
        Assert.Equal<GeneratedSource>([b, a, c], Three.Run().GeneratedSources);
        Assert.Equal<GeneratedSource>(
            [c, a, b], Three.Run(options: new() { SortGeneratedSourcesByHintName = true }).GeneratedSources);
    }

    [Fact]
    public void TheSnapshotHasEveryFileAsItIs()
    {
        Assert.Equal(
            "// ==== b.g.cs\n// b\n// ==== a.g.cs\n// a\r\n\n// ==== C.cs\n// c", Three.Run().ToSnapshotText());
        Assert.Equal("", None.Run().ToSnapshotText());
    }

    [Fact]
    public void GetSingleSourceNeedsOneFile()
    {
        Assert.Equal("#warning passes", One.Run().GetSingleSource());
        Fails(
            () => None.Run().GetSingleSource(),
            "Expected 1 generated source, but found 0.",
            "Generated sources: (none)");
        Fails(
            () => Three.Run().GetSingleSource(),
            "Expected 1 generated source, but found 3.",
            "Generated sources:\n  - b.g.cs\n  - a.g.cs\n  - C.cs");
    }

    [Fact]
    public void GetSourceFindsAFileByTheEndOfItsName() => Assert.Equal("// b", Three.Run().GetSource("b.g.cs"));

    [Theory]
    [InlineData(".g.cs", 2)]
    [InlineData("c.cs", 0)]
    [InlineData("b.g", 0)]
    public void GetSourceNeedsOneMatch(string suffix, int count) => Fails(
        () => Three.Run().GetSource(suffix),
        $"Expected 1 generated source whose hint name ends with '{suffix}', but found {count}.",
        "Generated sources:\n  - b.g.cs\n  - a.g.cs\n  - C.cs");

    [Fact]
    public void GetSourceNeedsASuffix() => Rejects("hintNameSuffix", () => One.Run().GetSource(""));

    [Fact]
    public void AssertNoGeneratedSourcesNeedsNone()
    {
        GeneratorTestResult result = None.Run();
        Assert.Same(result, result.AssertNoGeneratedSources());
        Fails(
            () => One.Run().AssertNoGeneratedSources(),
            "Expected 0 generated sources, but found 1.",
            "Generated sources:\n  - One.g.cs");
    }

    [Fact]
    public void WarningsCompileCleanly()
    {
        GeneratorTestResult result = One.Run();
        Assert.Empty(result.GetCompilationErrors());
        Assert.Same(result, result.AssertCompilesCleanly());
        Assert.Equal("#warning passes", result.AssertCompilesCleanlyAndGetSource());
    }

    [Fact]
    public void OutputThatDoesNotCompileFailsWhateverThePrefix()
    {
        var result = Pipeline.Emitting(("Broken.cs", "class B { int M() => \"text\"; }"))
            .Run(options: new() { DiagnosticIdPrefix = "T" });
        Assert.Equal("CS0029", Assert.Single(result.GetCompilationErrors()).Id);
        string[] message =
        [
            "The source with the generated code does not compile. It has 1 error:",
            $"  - CS0029 (Error) at {result.RawResult.GeneratedTrees[0].FilePath}(1,22)-(1,28): "
                + "Cannot implicitly convert type 'string' to 'int'",
            "Generated sources:\n  - Broken.cs",
        ];
        Fails(() => result.AssertCompilesCleanly(), message);
        Fails(() => result.AssertCompilesCleanlyAndGetSource(), message);
    }
}
