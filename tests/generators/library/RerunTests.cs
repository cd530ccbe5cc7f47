using Microsoft.CodeAnalysis.CSharp;

namespace Allele.Generators.Testing.Tests;

public class RerunTests
{
    private static readonly GeneratorTestOptions Files = new()
    {
        SourcePath = "A.cs",
        AdditionalSources = [new("B.cs", "class B { }")],
        AdditionalFiles = [new("one.txt", "first"), new("two.txt", "second")],
        GlobalOptions = new Dictionary<string, string> { ["key"] = "old", ["other"] = "kept" },
    };

    private static readonly Pipeline CopiesFiles = new(context => context.RegisterSourceOutput(
        context.AdditionalTextsProvider.Select((file, _) => $"{file.GetText()}").WithTrackingName("Texts"),
        (output, text) => output.AddSource(text, "")));

    private static readonly Pipeline CopiesOptions = new(context => context.RegisterSourceOutput(
        context.AnalyzerConfigOptionsProvider,
        (output, config) => output.AddSource(
            "Options",
            string.Join(' ', new[] { "key", "other" }.Select(
                key => config.GlobalOptions.TryGetValue(key, out string? value) ? value : "unset")))));

    [Fact]
    public void RunTwiceParsesUnchangedTextAgain()
    {
        var (first, second) = GeneratorTest.RunTwice<NameGenerator>("class A { }", options: Files);
        Assert.NotSame(Tree(first, "A.cs"), Tree(second, "A.cs"));
        Assert.Same(Tree(first, "B.cs"), Tree(second, "B.cs"));
        Assert.Equal("New New", Reasons(first, "SourceOutput"));
        Assert.Equal("Cached Cached", Reasons(second, "SourceOutput"));
    }

    [Fact]
    public void RunTwiceChangesTheText()
    {
        var (first, second) = GeneratorTest.RunTwice<NameGenerator>("class A { }", text => text.Replace('A', 'Z'));
        Assert.Equal(("A.g.cs", "Z.g.cs"), (HintNames(first), HintNames(second)));
    }

    [Fact]
    public void ACompilationChangeGetsTheInputAlone()
    {
        var (first, second) = GeneratorTest.RunTwiceWithCompilationChange<NameGenerator>(
            "class A { }",
            input =>
            {
                Assert.Equal(["A.cs", "B.cs"], input.SyntaxTrees.Select(tree => tree.FilePath));
                return input.AddSyntaxTrees(CSharpSyntaxTree.ParseText("class C { }"));
            },
            Files);
        Assert.Equal(("A.g.cs B.g.cs", "A.g.cs B.g.cs C.g.cs"), (HintNames(first), HintNames(second)));
        Assert.Equal("Cached Cached New", Reasons(second, "SourceOutput"));
    }

    [Fact]
    public void AnEditReusesTheSyntaxAroundIt()
    {
        var first = new NameGenerator().Run("class Far { } class Near { } class Edited { int x; }", Files);
        var second = first.RerunWithEdit("int x;", "");
        Assert.Equal("class Far { } class Near { } class Edited {  }", Tree(second, "A.cs").ToString());
        SyntaxNode Far(GeneratorTestResult run) => Tree(run, "A.cs").GetRoot().ChildNodes().First();
        Assert.True(Far(first).IsIncrementallyIdenticalTo(Far(second)));
        Assert.Same(Tree(first, "B.cs"), Tree(second, "B.cs"));
    }

    [Fact]
    public void RerunsChainAndBranch()
    {
        var first = new NameGenerator().Run("class A { }", Files);
        var second = first.RerunWithEdit("B", "C", "B.cs");
        Assert.Equal("D.g.cs C.g.cs", HintNames(second.RerunWithEdit("A", "D")));
        Assert.Equal("E.g.cs B.g.cs", HintNames(first.RerunWithSource("class E { }")));
    }

    [Fact]
    public void AnEditOfAnAdditionalFileLeavesTheOthersCached()
    {
        var first = CopiesFiles.Run(options: Files);
        var second = first.RerunWithEdit("cond", "venth", "two.txt");
        Assert.Equal("first.cs seventh.cs", HintNames(second));
        Assert.Equal("Cached Modified", Reasons(second, "Texts"));
        Assert.Equal("Cached Cached", Reasons(first.RerunWithEdit("A", "Z"), "Texts"));
        Assert.Equal("first.cs tenth.cs", HintNames(second.RerunWithEdit("seve", "te", "two.txt")));
    }

    [Fact]
    public void AGlobalOptionChangesOrGoes()
    {
        var first = CopiesOptions.Run(options: Files);
        Assert.Equal("new kept", first.RerunWithGlobalOption("KEY", "new").GetSingleSource());
        Assert.Equal("unset kept", first.RerunWithGlobalOption("KEY", null).GetSingleSource());
        Assert.Equal(
            "1 2", first.RerunWithGlobalOption("key", "1").RerunWithGlobalOption("other", "2").GetSingleSource());
        Assert.Equal("Cached", Reasons(first.RerunWithEdit("A", "Z"), "SourceOutput"));
    }

    [Fact]
    public void AnEditMustNameOnePlace()
    {
        var first = new NameGenerator().Run("class A { }", Files);
        Fails(
            () => first.RerunWithEdit("B", ""),
            "The snippet 'B' does not occur in the source.",
            "The file reads:",
            "class A { }");
        Fails(
            () => first.RerunWithEdit("s", ""),
            "The snippet 's' occurs more than once, first at offsets 3 and 4.",
            "Add some of the text around it.");
        Fails(
            () => first.RerunWithEdit("A", "", "a.cs"),
            "No input file has the path 'a.cs'.",
            "Paths:",
            "  - 'A.cs'",
            "  - 'B.cs'",
            "  - 'one.txt'",
            "  - 'two.txt'");
    }

    [Fact]
    public void ASourceThatWasRemovedCannotBeReplaced() => Fails(
        () => new NameGenerator().Run().RerunWithCompilation(input => input.RemoveAllSyntaxTrees()).RerunWithSource(""),
        "No input file has the path ''.",
        "Paths: (none)");

    [Fact]
    public void BadArgumentsAreRejected()
    {
        var first = new NameGenerator().Run();
        Rejects("oldText", () => first.RerunWithEdit("", "x"));
        RejectsNull("newText", () => first.RerunWithEdit("absent", null!));
        RejectsNull("source", () => first.RerunWithSource(null!));
        Rejects("key", () => first.RerunWithGlobalOption("", "x"));
        RejectsNull("change", () => first.RerunWithCompilation(null!));
        Rejects("change", () => first.RerunWithCompilation(_ => null!), "The function returned null.");
        RejectsNull("source", () => GeneratorTest.RunTwice<NameGenerator>(null!));
        RejectsNull("changeForSecondRun", () => GeneratorTest.RunTwiceWithCompilationChange<NameGenerator>("", null!));
    }

    private static SyntaxTree Tree(GeneratorTestResult run, string path) =>
        run.OutputCompilation.SyntaxTrees.Single(tree => tree.FilePath == path);

    private static string HintNames(GeneratorTestResult run) =>
        string.Join(' ', run.GeneratedSources.Select(source => source.HintName));

    private static string Reasons(GeneratorTestResult run, string name) =>
        string.Join(' ', run.TrackedSteps[name].SelectMany(step => step.Outputs).Select(output => output.Reason));
}
