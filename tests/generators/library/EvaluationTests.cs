using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis.CSharp;

namespace Allele.Generators.Testing.Tests;

public class EvaluationTests
{
    private const string Library = "public static class Far { public static int Value() => 7; }";

    private static readonly GeneratorTestResult Result =
        new NameGenerator().Run("class A { public static int Count; public int Size => 3; }");

    [Fact]
    public void AnExpressionSeesInternalAndGeneratedCode() =>
        Assert.Equal("A3", Result.Evaluate<string>("AName.Value + new A().Size // a comment ends nothing"));

    [Fact]
    public void EachEvaluationHasItsOwnStatics() =>
        Assert.Equal((1, 1), (Result.Evaluate<int>("++A.Count"), Result.Evaluate<int>("++A.Count")));

    [Fact]
    public void TypesOfTheHostAreShared() =>
        Assert.Same(typeof(EvaluationTests), Result.Evaluate<Type>($"typeof({typeof(EvaluationTests)})"));

    [Fact]
    public void NullFitsOnlyANullableType()
    {
        Assert.Null(Result.Evaluate<string?>("null"));
        Assert.Null(Result.Evaluate<int?>("null"));
        Fails(() => Result.Evaluate<int>("null"), "Expected 'null' to give a System.Int32, but it gave null.");
    }

    [Fact]
    public void AValueOfAnotherTypeFails() =>
        Fails(() => Result.Evaluate<string>("1L"), "Expected '1L' to give a System.String, but it gave System.Int64.");

    [Fact]
    public void AnExceptionIsNotWrapped() =>
        Assert.Throws<DivideByZeroException>(() => Result.Evaluate<int>("1 / A.Count"));

    [Fact]
    public void AnErrorIsPlacedInTheExpression() => Fails(
        () => Result.Evaluate<int>("1 + nope"),
        "The output with the expression '1 + nope' does not compile. It has 1 error:",
        "  - CS0103 (Error) at expression(1,5)-(1,9): The name 'nope' does not exist in the current context");

    [Fact]
    public void AnExpressionIsNeeded() => Rejects("expression", () => Result.Evaluate<int>(""));

    [Fact]
    public void OldCSharpEvaluates()
    {
        var options = new GeneratorTestOptions
        {
            LanguageVersion = LanguageVersion.CSharp7_3,
            NullableContextOptions = NullableContextOptions.Disable,
        };
        Assert.Equal("A", new NameGenerator().Run(options: options).Evaluate<string>("AName.Value"));
    }

    [Fact]
    public void TheLoadedAssemblyHasTheGeneratedTypes() =>
        Assert.Equal("A", Result.LoadAssembly().GetType("AName")!.GetField("Value")!.GetValue(null));

    [Fact]
    public void BrokenOutputDoesNotLoad() => Fails(
        () => new NameGenerator().Run("#error no").LoadAssembly(),
        "The source with the generated code does not compile. It has 1 error:",
        "  - CS1029 (Error) at (1,8)-(1,10): #error: 'no'");

    [Fact]
    public void ReferencesInMemoryAreLoadedByName()
    {
        MetadataReference other = GeneratorTest.CompileToReference("public class Other { }", "Other");
        MetadataReference library = GeneratorTest.CompileToReference(Library, "Library");
        Assert.Equal(7, FarValue(new() { AdditionalReferences = [other, library.WithAliases(["global", "lib"])] }));
    }

    [Fact]
    public void ADependencyThatNobodyReferencedIsNotFound()
    {
        MetadataReference hidden = GeneratorTest.CompileToReference(Library.Replace("Far", "Hidden"), "Hidden");
        MetadataReference library = GeneratorTest.CompileToReference(
            Library.Replace("7", "Hidden.Value()"), "Library", new() { AdditionalReferences = [hidden] });
        var missing = Assert.Throws<FileNotFoundException>(() => FarValue(new() { AdditionalReferences = [library] }));
        Assert.StartsWith("Hidden,", missing.FileName);
    }

    [Fact]
    public void AReferencedCompilationIsBuilt() =>
        Assert.Equal(7, FarValue(new() { AdditionalReferences = [Compile(Library).ToMetadataReference()] }));

    [Fact]
    public void AReferencedCompilationMustCompile() => Fails(
        () => FarValue(new() { AdditionalReferences = [Compile(Library + "\n#error no").ToMetadataReference()] }),
        "The assembly 'Library' does not compile. It has 1 error:",
        "  - CS1029 (Error) at (2,8)-(2,10): #error: 'no'");

    [Fact]
    public void AFileOutsideTheHostIsLoadedUnlessItsAssemblyIsGiven()
    {
        // A loaded file cannot be deleted on Windows, so it goes where a clean removes it.
        string folder = Directory.CreateDirectory(Path.Combine(AppContext.BaseDirectory, "outside")).FullName;
        string path = Path.Combine(folder, "Library.dll");
        Assert.True(Compile(Library).Emit(path).Success);
        var reference = MetadataReference.CreateFromFile(Path.GetRelativePath(".", path));
        Assert.Equal(7, FarValue(new() { AdditionalReferences = [reference] }));

        Assembly loaded = new AssemblyLoadContext(null).LoadFromAssemblyPath(path);
        var result =
            new NameGenerator().Run(options: new() { AdditionalAssemblies = [typeof(Assert).Assembly, loaded] });
        Assert.Same(loaded, result.Evaluate<Assembly>("typeof(Far).Assembly"));
    }

    [Fact]
    public void AFileOfTheHostIsNotLoadedTwice()
    {
        var reference = MetadataReference.CreateFromFile(typeof(Assert).Assembly.Location);
        var result = new NameGenerator().Run(options: new() { AdditionalReferences = [reference] });
        Assert.Same(typeof(Assert), result.Evaluate<Type>("typeof(Xunit.Assert)"));
    }

    private static CSharpCompilation Compile(string source) =>
        GeneratorTest.CreateCompilation(source, new() { AssemblyName = "Library" });

    private static int FarValue(GeneratorTestOptions options) =>
        new NameGenerator().Run(options: options).Evaluate<int>("Far.Value()");
}
