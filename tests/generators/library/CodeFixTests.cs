using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing.Tests;

public class CodeFixTests
{
    private static readonly GeneratorTestOptions TwoFiles =
        new() { SourcePath = "A.cs", AdditionalSources = [new("B.cs", "class C { }")] };

    private static readonly CodeFixTest Seal = Offering(context => [Fix.AddModifier(context, "sealed")]);

    private static readonly CodeFixTest Menu = Offering(context =>
    [
        Fix.AddModifier(context, "static"),
        CodeAction.Create("More", [Fix.AddModifier(context, "sealed"), Fix.AddModifier(context, "async")], false),
    ]);

    [Fact]
    public async Task OneFixChangesTheFirstPlaceAndLeavesTheRest()
    {
        CodeFixResult result = await Seal.FixAsync("class A { } class B { }", options: TwoFiles);
        Assert.Equal<TestFile>(
            [new("A.cs", "sealed class A { } class B { }"), new("B.cs", "class C { }")], result.Files);
        Assert.Equal(["About B", "About C"], result.Diagnostics.Select(diagnostic => diagnostic.GetMessage()));
        Assert.Same(result, result.AssertCompilesCleanly());
    }

    [Fact]
    public async Task FixAllChangesEveryFile()
    {
        CodeFixResult result = await Menu.FixAllAsync("class A { } class B { }", "Add static", TwoFiles);
        Assert.Equal("static class A { } static class B { }", result.GetText());
        Assert.Equal("static class C { }", result.GetText("B.cs"));
    }

    [Fact]
    public async Task FixAllGetsOnlyDiagnosticsWithTheIdOfTheFirst()
    {
        var fixAll = new Inspector(async context =>
        {
            Assert.Equal(["T001"], context.DiagnosticIds);
            var all = await context.GetAllDiagnosticsAsync(context.Project);
            Assert.Equal(["About A", "About C"], all.Select(diagnostic => diagnostic.GetMessage()));
            Assert.Equal(
                "About A", Assert.Single(await context.GetDocumentDiagnosticsAsync(context.Document!)).GetMessage());
            Assert.Empty(await context.GetProjectDiagnosticsAsync(context.Project));
        });
        var fix =
            new Fix(context => [Fix.AddModifier(context, "sealed")]) { Ids = ["T001", "CS1030"], FixAll = fixAll };
        await FailsAsync(
            () => new CodeFixTest(fix, new UnsealedAnalyzer())
                .FixAllAsync("class A { }\n#warning x", options: TwoFiles),
            $"The FixAllProvider of {typeof(Fix)} offers nothing for 'Add sealed'.");
    }

    [Fact]
    public Task FixAllNeedsAProvider() => FailsAsync(
        () => new CodeFixTest(
            new Fix(context => [Fix.AddModifier(context, "sealed")]) { FixAll = null }, new UnsealedAnalyzer())
            .FixAllAsync("class A { }"),
        $"{typeof(Fix)} has no FixAllProvider.");

    [Fact]
    public async Task ATitleChoosesAmongFixesAndGroups()
    {
        Assert.Equal<string>(["Add static", "Add sealed", "Add async"], await Menu.GetTitlesAsync("class A { }"));
        Assert.Equal("sealed class A { }", (await Menu.FixAsync("class A { }", "Add sealed")).GetText());
        const string Offered = "Offered fixes:\n  - Add static\n  - Add sealed\n  - Add async";
        await FailsAsync(() => Menu.FixAsync("class A { }"), "Expected 1 fix for T001, but found 3.", Offered);
        await FailsAsync(
            () => Menu.FixAsync("class A { }", "More"), "Expected 1 fix titled 'More' for T001, but found 0.", Offered);
    }

    [Fact]
    public async Task AProviderMayOfferNothing()
    {
        CodeFixTest test = Offering(_ => []);
        Assert.Empty(await test.GetTitlesAsync("class A { }"));
        await FailsAsync(
            () => test.FixAsync("class A { }"), "Expected 1 fix for T001, but found 0.", "Offered fixes: (none)");
    }

    [Fact]
    public Task ThereMustBeSomethingToFix() => FailsAsync(
        () => new CodeFixTest(new Fix(_ => []) { Ids = ["T001", "T002"] }).GetTitlesAsync("#warning x"),
        $"{typeof(Fix)} fixes T001, T002, but no such diagnostic was reported in a source file.",
        "Diagnostics:\n  - CS1030 (Warning) at (1,10)-(1,11): #warning: 'x'");

    [Fact]
    public async Task GeneratedCodeIsAnalyzedButNotFixed()
    {
        var test = new CodeFixTest(new Fix(_ => []), new UnsealedAnalyzer())
        {
            Generators = [new NameGenerator().AsSourceGenerator()],
        };
        string message = await FailureOfAsync(() => test.FixAsync("sealed class A { }"));
        Assert.Contains("no such diagnostic was reported in a source file", message);
        Assert.EndsWith("About AName", message);
    }

    [Fact]
    public Task AFixMustChangeTheSolution() => FailsAsync(
        () => Offering(_ => [new Idle()]).FixAsync("class A { }"), "The fix 'Idle' has no change to apply.");

    [Fact]
    public async Task ACompilerDiagnosticNeedsNoAnalyzer()
    {
        var fix = new Fix(context => [Fix.Edit(context, "Use int", context.Span, "int")]) { Ids = ["CS0246"] };
        CodeFixResult result = await new CodeFixTest(fix).FixAsync("class A { Nope M() => 1; }");
        Assert.Equal("class A { int M() => 1; }", result.GetText());
    }

    [Fact]
    public async Task AFixCanChangeTheReferencesAndOptionsOfTheProject()
    {
        var fix = new Fix(context =>
        {
            Project project = context.Document.Project
                .AddMetadataReference(GeneratorTest.CompileToReference("public class Far { }", "Library"))
                .WithCompilationOptions(
                    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
            return [CodeAction.Create("Repair the project", _ => Task.FromResult(project.Solution))];
        })
        { Ids = ["CS0246"] };
        Assert.Empty((await new CodeFixTest(fix).FixAsync("unsafe class A : Far { }")).Diagnostics);
    }

    [Fact]
    public async Task AGeneratorsDiagnosticWithoutATreeIsFixed()
    {
        var generator = new Pipeline(context => context.RegisterSourceOutput(
            Pipeline.Classes(context, syntax => (ClassDeclarationSyntax)syntax.Node)
                .Where(type => !type.Modifiers.Any()),
            (output, type) =>
            {
                FileLinePositionSpan lines = type.Identifier.GetLocation().GetLineSpan();
                var properties = ImmutableDictionary<string, string?>.Empty.Add("modifier", "partial");
                Location location = Location.Create(lines.Path, type.Identifier.Span, lines.Span);
                output.ReportDiagnostic(
                    Diagnostic.Create(Rules.Of("T001"), location, properties, type.Identifier.Text));
            }));
        var fix = new Fix(context => [Fix.AddModifier(context, context.Diagnostics[0].Properties["modifier"]!)]);
        var test = new CodeFixTest(fix) { Generators = [generator.AsSourceGenerator()] };

        Diagnostic left = Assert.Single((await test.FixAsync("class A { }", options: TwoFiles)).Diagnostics);
        Assert.Equal("B.cs(1,7): warning T001: About C", left.ToString());
        CodeFixResult result = await test.FixAllAsync("class A { }", options: TwoFiles);
        Assert.Equal(["partial class A { }", "partial class C { }"], result.Files.Select(file => file.Text));
    }

    [Fact]
    public async Task AFixReadsOptionsAndChangesOtherFiles()
    {
        CodeFixTest test = Offering(context =>
        {
            Project project = context.Document.Project;
            project.AnalyzerOptions.AnalyzerConfigOptionsProvider.GlobalOptions.TryGetValue("key", out string? value);
            Solution changed = project.AddDocument("New.cs", $"// {value} {project.AssemblyName}").Project.Solution
                .WithAdditionalDocumentText(project.AdditionalDocumentIds.Single(), SourceText.From("after"));
            return [CodeAction.Create("Spread", _ => Task.FromResult(changed))];
        });
        CodeFixResult result = await test.FixAsync("class A { }", options: new()
        {
            AdditionalFiles = [new("docs/list.txt", "before")],
            GlobalOptions = new Dictionary<string, string> { ["other"] = "1", ["key"] = "value" },
        });
        Assert.Equal<TestFile>(
            [new("", "class A { }"), new("New.cs", "// value TestAssembly"), new("docs/list.txt", "after")],
            result.Files);
        Fails(
            () => result.GetText("list.txt"),
            "No file has the path 'list.txt' after the fix.",
            "Paths:\n  - ''\n  - 'New.cs'\n  - 'docs/list.txt'");
    }

    [Fact]
    public async Task AnalyzersSeeAnAdditionalFileAsTheFixLeftIt()
    {
        var analyzer = new TypeAnalyzer(Rules.Of("T001"), context => $"{context.Options.AdditionalFiles[0].GetText()}");
        var fix = new Fix(context =>
        {
            Project project = context.Document.Project;
            Solution changed =
                project.Solution.WithAdditionalDocumentText(project.AdditionalDocumentIds[0], SourceText.From("after"));
            return [CodeAction.Create("Rewrite", _ => Task.FromResult(changed))];
        });
        CodeFixResult result = await new CodeFixTest(fix, analyzer)
            .FixAsync("class A { }", options: new() { AdditionalFiles = [new("list.txt", "before")] });
        Assert.Equal("About after", Assert.Single(result.Diagnostics).GetMessage());
    }

    [Fact]
    public async Task BrokenCodeFailsWhateverThePrefix()
    {
        CodeFixResult result = await Menu.FixAsync("class A { }", "Add async", new() { DiagnosticIdPrefix = "T" });
        Assert.Equal("T001", Assert.Single(result.Diagnostics).Id);
        Fails(
            () => result.AssertCompilesCleanly(),
            "The fixed code does not compile. It has 1 error:",
            "  - CS0106 (Error) at (1,13)-(1,14): The modifier 'async' is not valid for this item");
    }

    [Fact]
    public async Task TheTextIsJudgedAndNotTheTreeThatTheFixBuilt()
    {
        CodeFixTest test = Offering(context =>
        [
            CodeAction.Create("Seal without a space", async token =>
            {
                SyntaxNode root = (await context.Document.GetSyntaxRootAsync(token))!;
                var type = (ClassDeclarationSyntax)root.FindNode(context.Span);
                var changed = type.AddModifiers(SyntaxFactory.Token(default, SyntaxKind.SealedKeyword, default));
                return context.Document.WithSyntaxRoot(root.ReplaceNode(type, changed));
            }),
        ]);
        CodeFixResult result = await test.FixAsync("class A { }");
        Assert.Equal("sealedclass A { }", result.GetText());
        Assert.StartsWith("The fixed code does not compile.", FailureOf(() => result.AssertCompilesCleanly()));
    }

    [Theory]
    [InlineData("class A\n{ }", 1, "'class A'", "'sealed class A'")]
    [InlineData("sealed class A\n{}", 2, "'{}'", "'{ }'")]
    [InlineData("sealed class A", 2, "(end of text)", "'{ }'")]
    [InlineData("sealed class A\n{ }\n", 3, "''", "(end of text)")]
    public async Task AssertTextNamesTheFirstLineThatDiffers(string text, int line, string expected, string actual)
    {
        CodeFixResult result = await Seal.FixAsync("class A\r\n{ }", options: TwoFiles);
        Assert.Same(result, result.AssertText("sealed class A\n{ }").AssertText("class C { }", "B.cs"));
        Fails(
            () => result.AssertText(text),
            $"The fixed text differs at line {line}.",
            $"Expected: {expected}",
            $"Actual:   {actual}",
            "The fixed text reads:\nsealed class A\n{ }");
    }

    [Fact]
    public async Task ACrashFails()
    {
        var test = new CodeFixTest(new Fix(_ => []), new CrashingAnalyzer());
        Assert.StartsWith("Analyzers threw 1 exception:", await FailureOfAsync(() => test.FixAsync("class A { }")));
        await Assert.ThrowsAsync<FormatException>(
            () => Offering(_ => throw new FormatException()).FixAsync("class A { }"));
    }

    [Fact]
    public async Task BadArgumentsAreRejected()
    {
        RejectsNull("provider", () => _ = new CodeFixTest(null!));
        Rejects("analyzers", () => _ = new CodeFixTest(new Fix(_ => []), [null!]));
        await Assert.ThrowsAsync<ArgumentNullException>("source", () => Seal.FixAsync(null!));
        CodeFixResult result = await Seal.FixAsync("class A { }");
        RejectsNull("expected", () => result.AssertText(null!));
    }

    private static CodeFixTest Offering(Func<CodeFixContext, CodeAction[]> offer) =>
        new(new Fix(offer), new UnsealedAnalyzer());

    private sealed class Idle : CodeAction
    {
        public override string Title => "Idle";

        protected override Task<IEnumerable<CodeActionOperation>> ComputeOperationsAsync(CancellationToken token) =>
            Task.FromResult(Enumerable.Empty<CodeActionOperation>());
    }

    private sealed class Inspector(Func<FixAllContext, Task> inspect) : FixAllProvider
    {
        public override async Task<CodeAction?> GetFixAsync(FixAllContext context)
        {
            await inspect(context);
            return null;
        }
    }
}
