using System.Globalization;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing.Tests;

public class DiagnosticAssertTests
{
    private const string Source = "// Order\nclass Order { int aaa; }";
    private const string Place = "T001 was reported at offsets [15..20), A.cs(2,7)-(2,12), which covers 'Order'.";
    private const string NameLine = "  - T001 (Warning) at A.cs(2,7)-(2,12): About the name";
    private const string NowhereLine = "  - XT002 (Error) at no location: About nothing";

    private static readonly Location Name = CSharpSyntaxTree.ParseText(Source, path: "A.cs").GetLocation(new(15, 5));
    private static readonly Diagnostic OnName = Diagnostic.Create(Rules.Of("T001"), Name, "the name");

    private static readonly Diagnostic WithoutTree =
        Diagnostic.Create(Rules.Of("T001"), Location.Create("A.cs", Name.SourceSpan, Name.GetLineSpan().Span));

    private static readonly Diagnostic Nowhere =
        Diagnostic.Create(Rules.Of("XT002", DiagnosticSeverity.Error), null, "nothing");

    private static readonly Dictionary<string, Action<Diagnostic, string, string?>> PlaceChecks = new()
    {
        [nameof(DiagnosticAssert.LocatedOn)] = DiagnosticAssert.LocatedOn,
        [nameof(DiagnosticAssert.LocatedExactlyOn)] = DiagnosticAssert.LocatedExactlyOn,
        [nameof(DiagnosticAssert.SpanStartsWith)] = DiagnosticAssert.SpanStartsWith,
    };

    public static TheoryData<string> PlaceCheckNames => [.. PlaceChecks.Keys];

    [Fact]
    public void SingleReturnsTheMatch()
    {
        Assert.Same(OnName, DiagnosticAssert.Single([Nowhere, OnName], "T001"));
        Assert.Same(
            WithoutTree,
            DiagnosticAssert.Single(
                [WithoutTree], "T001", DiagnosticSeverity.Warning, "s Order", Source, exclusive: true));
    }

    [Fact]
    public void SingleNeedsOneWithTheWholeId()
    {
        Fails(
            () => DiagnosticAssert.Single([], "T001"),
            "Expected 1 diagnostic T001, but found 0.",
            "Diagnostics: (none)");
        Fails(
            () => DiagnosticAssert.Single([OnName], "T00"),
            "Expected 1 diagnostic T00, but found 0.",
            "Diagnostics:",
            NameLine);
        Fails(
            () => DiagnosticAssert.Single([OnName, Nowhere, OnName], "T001"),
            ["Expected 1 diagnostic T001, but found 2.", "Diagnostics:", NameLine, NowhereLine, NameLine]);
    }

    [Fact]
    public void SingleCanForbidOthers() => Fails(
        () => DiagnosticAssert.Single([OnName, Nowhere], "T001", exclusive: true),
        ["Expected T001 to be the only diagnostic, but found 2.", "Diagnostics:", NameLine, NowhereLine]);

    [Fact]
    public void SingleChecksTheSeverity() => Fails(
        () => DiagnosticAssert.Single([OnName, Nowhere], "T001", DiagnosticSeverity.Error),
        ["Expected T001 to have the severity Error, but it has Warning.", "Diagnostics:", NameLine]);

    [Fact]
    public void SingleChecksThePlace() => Fails(
        () => DiagnosticAssert.Single([OnName], "T001", locatedOnSnippet: "int"),
        ["Expected T001 to lie within 'int' at offsets [23..26).", Place]);

    [Fact]
    public void NoneLooksAtTheStartOfIds()
    {
        DiagnosticAssert.None([Nowhere], "T0");
        DiagnosticAssert.None([OnName], "t0");
        Fails(
            () => DiagnosticAssert.None([OnName, Nowhere], "T0"),
            ["Expected 0 diagnostics starting with 'T0', but found 1.", "Diagnostics:", NameLine]);
    }

    [Fact]
    public void MessagesIgnoreTheCulture()
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo before = CultureInfo.CurrentCulture;
        CultureInfo.CurrentCulture = commas;
        try
        {
            Diagnostic diagnostic = Diagnostic.Create(Rules.Of("T001"), null, 1.5);
            Assert.EndsWith("About 1.5", FailureOf(() => DiagnosticAssert.None([diagnostic], "T")));
        }
        finally
        {
            CultureInfo.CurrentCulture = before;
        }
    }

    [Theory]
    [InlineData("s Order", "s Orde", "[13..19)")]
    [InlineData("Order {", "rder {", "[16..22)")]
    [InlineData(Source, "// Order", "[0..8)")]
    public void LocatedOnNeedsTheWholeSpanInTheSnippet(string enough, string tooLittle, string offsets)
    {
        DiagnosticAssert.LocatedOn(OnName, enough);
        Fails(
            () => DiagnosticAssert.LocatedOn(OnName, tooLittle),
            [$"Expected T001 to lie within '{tooLittle}' at offsets {offsets}.", Place]);
    }

    [Fact]
    public void AnAbsentSnippetTellsThePlace()
    {
        string[] message = ["The snippet 'ORDER' does not occur in the source.", Place];
        Fails(() => DiagnosticAssert.LocatedOn(OnName, "ORDER"), message);
        Fails(() => DiagnosticAssert.LocatedExactlyOn(OnName, "ORDER"), message);
        Fails(() => DiagnosticAssert.LocatedExactlyOn(OnName, "[|ORD|]ER"), message);
    }

    [Theory]
    [InlineData("Order", 3, 15)]
    [InlineData("aa", 27, 28)]
    [InlineData("/", 0, 1)]
    public void ARepeatedSnippetFails(string snippet, int first, int second) => Fails(
        () => DiagnosticAssert.LocatedOn(OnName, snippet),
        $"The snippet '{snippet}' occurs more than once, first at offsets {first} and {second}.",
        "Add some of the text around it.");

    [Theory]
    [InlineData("class [|Order|]", "class [|Orde|]r", "[15..19)")]
    [InlineData("[|Order|] {", "O[|rder|] {", "[16..20)")]
    [InlineData("s [|Order|] {", "class Order", "[9..20)")]
    public void LocatedExactlyOnChecksBothEnds(string exact, string wrong, string offsets)
    {
        DiagnosticAssert.LocatedExactlyOn(OnName, exact);
        Fails(
            () => DiagnosticAssert.LocatedExactlyOn(OnName, wrong),
            [$"Expected T001 to cover exactly '{wrong}' at offsets {offsets}.", Place]);
    }

    [Fact]
    public void MarksAreOptionalAndMayBeEmpty()
    {
        Diagnostic At(TextSpan span) => Diagnostic.Create(Rules.Of("T001"), Name.SourceTree!.GetLocation(span));
        DiagnosticAssert.LocatedExactlyOn(At(new(23, 3)), "int");
        DiagnosticAssert.LocatedExactlyOn(At(new(30, 0)), "[||];");
        Assert.EndsWith(
            "which covers ''.", FailureOf(() => DiagnosticAssert.LocatedExactlyOn(At(new(30, 0)), ";[||]")));
    }

    [Theory]
    [InlineData("[|Order")]
    [InlineData("Order|]")]
    [InlineData("|]s [|Order|]")]
    [InlineData("[|s|] [|Order|]")]
    [InlineData("[|Order|] {|]")]
    [InlineData("[||]")]
    public void MarksMustBeOnePair(string snippet) => Rejects(
        "snippet",
        () => DiagnosticAssert.LocatedExactlyOn(OnName, snippet),
        "Expected some text with one [| and then one |].");

    [Theory]
    [InlineData("Order", "Order ")]
    [InlineData("Or", "der")]
    [InlineData("O", "o")]
    public void SpanStartsWithLooksAtTheCoveredText(string right, string wrong)
    {
        DiagnosticAssert.SpanStartsWith(OnName, right);
        Fails(() => DiagnosticAssert.SpanStartsWith(OnName, wrong), [$"Expected T001 to start with '{wrong}'.", Place]);
    }

    [Fact]
    public void TheGivenSourceWinsOverTheTreeAndMayBeTooShort()
    {
        DiagnosticAssert.SpanStartsWith(OnName, "Order", Source[..20]);
        Fails(
            () => DiagnosticAssert.SpanStartsWith(OnName, "Or", Source[..19]),
            "Expected T001 to start with 'Or'.",
            "T001 was reported at offsets [15..20), A.cs(2,7)-(2,12), which lies outside the text.");
    }

    [Theory]
    [MemberData(nameof(PlaceCheckNames))]
    public void APlaceWithoutATreeNeedsTheSource(string check)
    {
        PlaceChecks[check](WithoutTree, "Order", Source.Replace("// Order", "// Other"));
        Fails(
            () => PlaceChecks[check](WithoutTree, "Order", null),
            "The location of T001 has no syntax tree: A.cs(2,7)-(2,12).",
            "Pass the text of that file as 'source'.");
    }

    [Theory]
    [MemberData(nameof(PlaceCheckNames))]
    public void APlaceMustBeInSource(string check)
    {
        const string Message = "XT002 has no location in source, so its place cannot be checked.";
        Fails(() => PlaceChecks[check](Nowhere, "class", Source), Message);
        Location metadata = GeneratorTest.CreateCompilation("").ObjectType.Locations[0];
        Fails(() => PlaceChecks[check](Diagnostic.Create(Nowhere.Descriptor, metadata), "class", Source), Message);
    }

    [Fact]
    public void BadArgumentsAreRejected()
    {
        RejectsNull("diagnostics", () => DiagnosticAssert.Single(default, "T001"));
        RejectsNull("diagnostics", () => DiagnosticAssert.None(default, "T"));
        RejectsNull("diagnostic", () => DiagnosticAssert.LocatedOn(null!, "x"));
        Rejects("id", () => DiagnosticAssert.Single([], ""));
        Rejects("idPrefix", () => DiagnosticAssert.None([], ""));
        Rejects("snippet", () => DiagnosticAssert.LocatedOn(OnName, ""));
        Rejects("snippet", () => DiagnosticAssert.LocatedExactlyOn(OnName, ""));
        Rejects("prefix", () => DiagnosticAssert.SpanStartsWith(OnName, ""));
    }
}
