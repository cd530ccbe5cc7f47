using System.Reflection;
using System.Reflection.Emit;
using System.Text;
using Microsoft.CodeAnalysis.CSharp;

namespace Allele.Generators.Testing.Tests;

public class CompilationTests
{
    [Fact]
    public void DefaultsAreAsDocumented()
    {
        GeneratorTestOptions options = GeneratorTestOptions.Default;
        Assert.Null(options.DiagnosticIdPrefix);
        Assert.False(options.SortGeneratedSourcesByHintName);
        Assert.False(options.AllowGeneratorExceptions);

        CSharpCompilation compilation = GeneratorTest.CreateCompilation("class A { }");
        SyntaxTree tree = Assert.Single(compilation.SyntaxTrees);
        Assert.Equal(("", "class A { }", Encoding.UTF8), (tree.FilePath, tree.ToString(), tree.Encoding));
        Assert.Equal(LanguageVersion.Latest, ((CSharpParseOptions)tree.Options).SpecifiedLanguageVersion);
        Assert.Equal("TestAssembly", compilation.AssemblyName);
        Assert.Equal(NullableContextOptions.Enable, compilation.Options.NullableContextOptions);
        Assert.Equal(OutputKind.DynamicallyLinkedLibrary, compilation.Options.OutputKind);
        Assert.False(compilation.Options.AllowUnsafe);
    }

    [Fact]
    public void OptionsReachTheCompilation()
    {
        CSharpCompilation compilation = GeneratorTest.CreateCompilation("", new()
        {
            AssemblyName = "Other",
            LanguageVersion = LanguageVersion.CSharp9,
            NullableContextOptions = NullableContextOptions.Warnings,
            OutputKind = OutputKind.ConsoleApplication,
            AllowUnsafe = true,
            SourcePath = "Main.cs",
            AdditionalSources = [new("B.cs", "class B { }")],
        });
        Assert.Equal("Other", compilation.AssemblyName);
        Assert.Equal(LanguageVersion.CSharp9, compilation.LanguageVersion);
        Assert.Equal(NullableContextOptions.Warnings, compilation.Options.NullableContextOptions);
        Assert.Equal(OutputKind.ConsoleApplication, compilation.Options.OutputKind);
        Assert.True(compilation.Options.AllowUnsafe);
        Assert.Equal(
            ["Main.cs:", "B.cs:class B { }"], compilation.SyntaxTrees.Select(tree => $"{tree.FilePath}:{tree}"));
    }

    [Fact]
    public void DefaultArraysReadAsEmpty()
    {
        var options = new GeneratorTestOptions
        {
            AdditionalReferences = default,
            AdditionalAssemblies = default,
            AdditionalSources = default,
            AdditionalFiles = default,
        };
        Assert.Empty(options.AdditionalReferences);
        Assert.Empty(options.AdditionalAssemblies);
        Assert.Empty(options.AdditionalSources);
        Assert.Empty(options.AdditionalFiles);
    }

    [Fact]
    public void HostAssembliesAreReferencedAndReadOnce()
    {
        CSharpCompilation plain = GeneratorTest.CreateCompilation("class A : Xunit.FactAttribute { }");
        Assert.Empty(plain.GetDiagnostics());
        CSharpCompilation repeated =
            GeneratorTest.CreateCompilation("", new() { AdditionalAssemblies = [typeof(FactAttribute).Assembly] });
        Assert.Equal(plain.References, repeated.References);
    }

    [Fact]
    public void CompilationsDoNotSeeEachOthersTypes()
    {
        Assert.NotNull(GeneratorTest.CreateCompilation("class A { }").GetTypeByMetadataName("A"));
        Assert.Null(GeneratorTest.CreateCompilation("class B { }").GetTypeByMetadataName("A"));
    }

    [Fact]
    public void CompileToReferenceMakesASeparateAssembly()
    {
        MetadataReference library = GeneratorTest.CompileToReference(
            "public unsafe class Far { }", "Library", new() { AssemblyName = "Overridden", AllowUnsafe = true });
        CSharpCompilation compilation = GeneratorTest.CreateCompilation("", new() { AdditionalReferences = [library] });
        Assert.Equal("Library", compilation.GetTypeByMetadataName("Far")!.ContainingAssembly.Name);
    }

    [Fact]
    public void CompileToReferenceListsErrorsButNotWarnings() => Fails(
        () => GeneratorTest.CompileToReference("#warning soft\n#error one\n#error two", "Library"),
        "The assembly 'Library' does not compile. It has 2 errors:",
        "  - CS1029 (Error) at (2,8)-(2,11): #error: 'one'",
        "  - CS1029 (Error) at (3,8)-(3,11): #error: 'two'");

    [Fact]
    public void AnAssemblyWithoutAFileIsRefused()
    {
        var assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Floating"), AssemblyBuilderAccess.Run);
        Fails(
            () => GeneratorTest.CreateCompilation("", new() { AdditionalAssemblies = [assembly] }),
            "The assembly 'Floating' has no file to reference.",
            "Pass a MetadataReference to its image in GeneratorTestOptions.AdditionalReferences instead.");
    }

    [Theory]
    [InlineData(null)]
    [InlineData("")]
    [InlineData("missing.dll")]
    public void AHostWithoutAssembliesIsRefused(string? paths) => Fails(
        () => References.FromPathList(paths),
        "Found no host assemblies to compile against: TRUSTED_PLATFORM_ASSEMBLIES names no file that exists.",
        "Run the tests in an ordinary .NET host, not as a single-file or ahead-of-time application.");

    [Fact]
    public void MissingAndRepeatedHostAssembliesAreSkipped()
    {
        string path = typeof(object).Assembly.Location;
        var references = References.FromPathList(string.Join(Path.PathSeparator, path, "missing.dll", path));
        Assert.Equal(path, Assert.Single(references).Display);
    }

    [Fact]
    public void PathsMustBeDistinctAndKnown()
    {
        Rejects(
            "options",
            () => GeneratorTest.CreateCompilation("", new() { SourcePath = "A", AdditionalFiles = [new("A", "")] }),
            "Two input files have the path 'A'.");
        var fileOptions = new Dictionary<string, IReadOnlyDictionary<string, string>>
        {
            ["B.cs"] = new Dictionary<string, string>(),
        };
        Rejects(
            "options",
            () => GeneratorTest.CreateCompilation("", new() { FileOptions = fileOptions }),
            "FileOptions names 'B.cs', which is no input file.");
    }

    [Fact]
    public void BadArgumentsAreRejected()
    {
        RejectsNull("source", () => GeneratorTest.CreateCompilation(null!));
        RejectsNull("assemblyName", () => GeneratorTest.CompileToReference("", null!));
        Rejects("assemblyName", () => GeneratorTest.CompileToReference("", ""));
    }
}
