using System.Collections;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Allele.Generators.Testing.Tests;

public class RetentionTests
{
    private const string Source = "[System.Obsolete(\"old\")] class A { int M() => 1; }";
    private const string Heading = "Cached values keep compiler objects alive:";
    private const string Advice = "Copy what the generator needs into strings and other plain values.";

    private static readonly Dictionary<string, Func<GeneratorAttributeSyntaxContext, object?>> Leaks = new()
    {
        ["Model.Held holds a symbol"] = target => target.TargetSymbol,
        ["Model.Held holds a syntax node"] = target => target.TargetNode,
        ["Model.Held holds a syntax tree"] = target => target.TargetNode.SyntaxTree,
        ["Model.Held holds a semantic model"] = target => target.SemanticModel,
        ["Model.Held holds a compilation"] = target => target.SemanticModel.Compilation,
        ["Model.Held holds an operation"] = target =>
            target.SemanticModel.GetOperation(
                target.TargetNode.DescendantNodes().OfType<MethodDeclarationSyntax>().Single()),
        ["Model.Held holds attribute data"] = target => target.Attributes[0],
        ["Model.Held holds a typed constant"] = target => target.Attributes[0].ConstructorArguments[0],
        ["Model.Held holds a syntax reference"] = target => target.TargetNode.GetReference(),
        ["Model.Held holds a location in a syntax tree"] = target => target.TargetNode.GetLocation(),
        ["Model.Held holds a location in a referenced assembly"] = target =>
            target.Attributes[0].AttributeClass!.Locations[0],
        ["Model.Held.Parent holds a syntax node"] = target => target.TargetNode.GetFirstToken(),
        ["Model.Held[1] holds a symbol"] = target => new[] { null, target.TargetSymbol },
        ["Model.Held[2] holds a symbol"] = target => new List<object> { 1, "two", target.TargetSymbol },
        ["Model.Held[0].Item2 holds a symbol"] = target => ImmutableArray.Create((1, target.TargetSymbol)),
        ["Model.Held[0].value holds a symbol"] = target => new Dictionary<int, ISymbol> { [5] = target.TargetSymbol },
        ["Model.Held.Items[0] holds a symbol"] = target => new { Items = new[] { target.TargetSymbol } },
        ["Model.Held.hidden holds a symbol"] = target => new Derived(target.TargetSymbol),
        ["Model.Held.source holds a symbol"] = target => new Unreadable(target.TargetSymbol),
        ["Model.Held._target holds a symbol"] = target =>
            new Func<string?>(target.TargetSymbol.GetDocumentationCommentId),
    };

    public static TheoryData<string> Findings => [.. Leaks.Keys];

    [Theory]
    [MemberData(nameof(Findings))]
    public void TheStepAndThePathAreNamed(string finding) => Fails(
        () => IncrementalAssert.RetainsNoCompilerObjects(
            Run(target => new Model("A", Leaks[finding](target))), "Models"),
        [Heading, $"  - step 'Models': {finding}", Advice]);

    [Fact]
    public void RetentionIsFoundWhereCachingLooksSound()
    {
        var second = Run(target => new Model("A", target.TargetSymbol)).RerunWithEdit("=> 1", "=> 2");
        IncrementalAssert.AllCachedOrUnchanged(second, "Models", "SourceOutput");
        Fails(
            () => IncrementalAssert.RetainsNoCompilerObjects(second),
            [Heading, "  - step 'Models': Model.Held holds a symbol", Advice]);
    }

    [Fact]
    public void PlainValuesPass()
    {
        var run = Run(target =>
        {
            Location location = target.TargetNode.GetLocation();
            Location detached = Location.Create("A.cs", location.SourceSpan, location.GetLineSpan().Span);
            object?[] values =
            [
                null, "text", 1.5, new byte[3], DayOfWeek.Monday, typeof(string), typeof(string).Assembly,
                Location.None,
                default(TypedConstant), default(SyntaxToken), new WeakReference(target.TargetSymbol), new Pointers(),
                Diagnostic.Create(Rules.Of("T001"), detached, "A"), null,
            ];
            values[^1] = values;
            return values;
        });
        Assert.Null(Record.Exception(() => IncrementalAssert.RetainsNoCompilerObjects(run)));
    }

    [Fact]
    public void AnIteratorHoldsItsArguments()
    {
        static IEnumerable<string> Names(ISymbol symbol)
        {
            yield return symbol.Name;
        }

        var run = Run(target => new Model("A", Names(target.TargetSymbol)));
        Assert.Contains(
            "Model.Held.<>3__symbol holds a symbol", FailureOf(() => IncrementalAssert.RetainsNoCompilerObjects(run)));
    }

    [Fact]
    public void ANullOutputPasses() =>
        Assert.Null(Record.Exception(() => IncrementalAssert.RetainsNoCompilerObjects(Run(_ => null))));

    [Fact]
    public void ALongChainDoesNotOverflowTheStack()
    {
        var run = Run(target =>
            Enumerable.Range(0, 20_000).Aggregate((object)target.TargetSymbol, (held, _) => new Model("", held)));
        string path = "Model" + string.Concat(Enumerable.Repeat(".Held", 20_000));
        Fails(
            () => IncrementalAssert.RetainsNoCompilerObjects(run),
            [Heading, $"  - step 'Models': {path} holds a symbol", Advice]);
    }

    [Theory]
    [InlineData(20, "")]
    [InlineData(23, "\n  - and 3 more")]
    public void ALongListIsCut(int count, string rest)
    {
        var run = Run(target => Enumerable.Repeat(target.TargetSymbol, count).ToList());
        var lines = Enumerable.Range(0, 20).Select(index => $"  - step 'Models': List[{index}] holds a symbol");
        Fails(
            () => IncrementalAssert.RetainsNoCompilerObjects(run), [Heading, string.Join('\n', lines) + rest, Advice]);
    }

    [Fact]
    public void WithoutNamesEveryStepIsChecked()
    {
        var run = new Pipeline(context =>
        {
            var names = Pipeline.Classes(context, syntax => (1, syntax.Node))
                .Select((pair, _) => (pair.Node, 2))
                .Select((pair, _) => pair.Node.ToString())
                .WithTrackingName("Names");
            context.RegisterSourceOutput(names.Combine(context.CompilationProvider), (_, _) => { });
        }).Run("class A { } class B { }");
        IncrementalAssert.RetainsNoCompilerObjects(run, "Names");
        Fails(
            () => IncrementalAssert.RetainsNoCompilerObjects(run),
            Heading,
            "  - a step before 'SourceOutput': ValueTuple.Item2 holds a compilation",
            "  - a step before 'Names': ValueTuple.Item1 holds a syntax node",
            "  - a step before 'Names': ValueTuple.Item2 holds a syntax node",
            Advice);
    }

    [Fact]
    public void AnUnnamedAttributeTransformIsChecked()
    {
        var run = new Pipeline(context => context.RegisterSourceOutput(
            Targets(context, target => new Model("A", target.TargetSymbol)), (_, _) => { })).Run(Source);
        Fails(
            () => IncrementalAssert.RetainsNoCompilerObjects(run),
            [Heading, "  - step 'result_ForAttributeWithMetadataName': Model.Held holds a symbol", Advice]);
    }

    [Fact]
    public void AValueThatWasRemovedIsNotRetained()
    {
        var first = new Pipeline(context => context.RegisterSourceOutput(
            Pipeline.Classes(context, syntax => syntax.Node).WithTrackingName("Nodes"), (_, _) => { })).Run();
        var second = first.RerunWithCompilation(input => input.RemoveAllSyntaxTrees());
        Assert.Equal(IncrementalStepRunReason.Removed, second.TrackedSteps["Nodes"].Single().Outputs.Single().Reason);
        IncrementalAssert.RetainsNoCompilerObjects(second, "Nodes");
    }

    [Fact]
    public void RoslynsOwnStepsAreNotChecked()
    {
        var inputsOnly = new Pipeline(context =>
        {
            context.RegisterSourceOutput(context.CompilationProvider, (_, _) => { });
            context.RegisterSourceOutput(context.ParseOptionsProvider, (_, _) => { });
            context.RegisterSourceOutput(context.AdditionalTextsProvider, (_, _) => { });
            context.RegisterSourceOutput(context.AnalyzerConfigOptionsProvider, (_, _) => { });
            context.RegisterSourceOutput(context.MetadataReferencesProvider, (_, _) => { });
        });
        var run = GeneratorTest.Run(
            [inputsOnly.AsSourceGenerator(), new TreeCountGenerator()],
            "",
            new() { AdditionalFiles = [new("a.txt", "")] });
        Fails(
            () => IncrementalAssert.RetainsNoCompilerObjects(run),
            "There is nothing to check: no step of an incremental generator fed an output.");
    }

    private static IncrementalValuesProvider<object?> Targets(
        IncrementalGeneratorInitializationContext context, Func<GeneratorAttributeSyntaxContext, object?> transform) =>
        context.SyntaxProvider.ForAttributeWithMetadataName(
            "System.ObsoleteAttribute", (_, _) => true, (target, _) => transform(target));

    private static GeneratorTestResult Run(Func<GeneratorAttributeSyntaxContext, object?> transform) =>
        new Pipeline(context =>
            context.RegisterSourceOutput(Targets(context, transform).WithTrackingName("Models"), (_, _) => { }))
                .Run(Source);

    private sealed record Model(string Name, object? Held)
    {
        public bool Equals(Model? other) => Name == other?.Name;

        public override int GetHashCode() => Name.GetHashCode();
    }

    private class Base(object held)
    {
        private readonly object hidden = held;

        public override string? ToString() => hidden.ToString();
    }

    private sealed class Derived(object held) : Base(held);

    private sealed class Unreadable(object source) : IEnumerable
    {
        public object Property => throw new InvalidOperationException($"{source}");

        public IEnumerator GetEnumerator() => throw new InvalidOperationException();
    }

    private sealed unsafe class Pointers
    {
        public int* Data { get; set; }

        public delegate*<void> Function { get; set; }
    }
}
