using Allele.Generators.Testing;
using Microsoft.CodeAnalysis;
using Xunit;

namespace EnumNames.Tests;

public class EnumNamesGeneratorTests
{
    private const string Colors = """
        [EnumNames.Named] enum Color { Red, Green, Crimson = Red, @default = 7 }
        class Unrelated { int count = 1; }
        """;

    private const string NestedEnum = "class Outer { [EnumNames.Named] enum Inner { } Inner field; }";

    [Theory]
    [InlineData("Color.Green", "Green")]
    [InlineData("Color.Crimson", "Red")]
    [InlineData("Color.@default", "default")]
    [InlineData("(Color)9", "9")]
    public void ValuesHaveNames(string value, string name) =>
        Assert.Equal(name, Run(Colors).Evaluate<string>($"({value}).ToName()"));

    // The fallback gives the same names, only slowly, so no run of the code can tell that a case is missing.
    [Fact]
    public void DeclaredValuesHaveACase() =>
        Assert.Contains("global::Color.@Green => \"Green\",", Run(Colors).GetSource("ColorNames.g.cs"));

    [Theory]
    [InlineData("", "global.EmptyNames.g.cs", "EmptyNames")]
    [InlineData("namespace Shop.@event;", "Shop.event.EmptyNames.g.cs", "Shop.event.EmptyNames")]
    public void TheClassLiesBesideItsEnum(string header, string hintName, string className)
    {
        GeneratorTestResult result = Run(header + "[EnumNames.Named] enum Empty { }").AssertCompilesCleanly();
        Assert.Equal(["NamedAttribute.g.cs", hintName], result.GeneratedSources.Select(source => source.HintName));
        Assert.NotNull(result.OutputCompilation.GetTypeByMetadataName(className));
    }

    [Fact]
    public void OnlyMarkedEnumsGetNames() => Assert.Contains(
        "class NamedAttribute", Run("enum Plain { } [EnumNames.Named] class NoEnum { }").GetSingleSource());

    [Theory]
    [InlineData("Label", "Label")]
    [InlineData("", "ToName")]
    public void ABuildPropertyRenamesTheMethod(string property, string method)
    {
        GeneratorTestResult result = Run(Colors).RerunWithGlobalOption("build_property.EnumNamesMethod", property);
        Assert.Equal("Red", result.Evaluate<string>($"Color.Red.{method}()"));
    }

    [Fact]
    public void ANestedEnumIsReported()
    {
        Diagnostic warning =
            DiagnosticAssert.Single(
                Run(NestedEnum).Diagnostics, "NAME001", DiagnosticSeverity.Warning, exclusive: true);
        DiagnosticAssert.LocatedExactlyOn(warning, "enum [|Inner|]", NestedEnum);
        Assert.Equal("Move 'Inner' out of its type to give it names", warning.GetMessage());
    }

    [Fact]
    public void OnlyAnEditOfTheEnumGeneratesAgain()
    {
        GeneratorTestResult first = Run(Colors);
        IncrementalAssert.AllCachedOrUnchanged(first.RerunWithEdit("count = 1", "count = 2"), "Enums", "SourceOutput");
        IncrementalAssert.SomeOutputRecomputed(first.RerunWithEdit("Green", "Blue"), "Enums", "SourceOutput");
    }

    [Fact]
    public void TheCacheHoldsPlainValues() => IncrementalAssert.RetainsNoCompilerObjects(Run(Colors + NestedEnum));

    private static GeneratorTestResult Run(string source) => GeneratorTest.Run<EnumNamesGenerator>(source);
}
