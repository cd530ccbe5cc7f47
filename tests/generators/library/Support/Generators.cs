using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Allele.Generators.Testing.Tests;

/// <summary>A generator written in place.</summary>
internal class Pipeline(Action<IncrementalGeneratorInitializationContext> initialize) : IIncrementalGenerator
{
    public static Pipeline Producing(Action<SourceProductionContext> produce) =>
        new(context => context.RegisterSourceOutput(context.ParseOptionsProvider, (output, _) => produce(output)));

    public static Pipeline Emitting(params (string HintName, string Text)[] files) =>
        Producing(output => Array.ForEach(files, file => output.AddSource(file.HintName, file.Text)));

    public static IncrementalValuesProvider<T> Classes<T>(
        IncrementalGeneratorInitializationContext context, Func<GeneratorSyntaxContext, T> transform) =>
        context.SyntaxProvider.CreateSyntaxProvider(
            (node, _) => node is ClassDeclarationSyntax, (syntax, _) => transform(syntax));

    public static string NameOf(GeneratorSyntaxContext syntax) => ((ClassDeclarationSyntax)syntax.Node).Identifier.Text;

    public void Initialize(IncrementalGeneratorInitializationContext context) => initialize(context);

    public GeneratorTestResult Run(string source = "class A { }", GeneratorTestOptions? options = null) =>
        GeneratorTest.Run(this, source, options);
}

/// <summary>Sound: gives each class a companion that knows its name.</summary>
internal sealed class NameGenerator() : Pipeline(context => context.RegisterSourceOutput(
    Classes(context, NameOf).WithTrackingName("Names"),
    (output, name) => output.AddSource(
        $"{name}.g.cs", $"static class {name}Name {{ public const string Value = \"{name}\"; }}")));

/// <summary>Faulty: its model is an array, which never equals the last one.</summary>
internal sealed class NeverCachedGenerator() : Pipeline(context => context.RegisterSourceOutput(
    Classes(context, syntax => new[] { NameOf(syntax) }).WithTrackingName("Models"),
    (output, names) => output.AddSource($"{names[0]}.g.cs", "")));

/// <summary>Faulty: throws on a class called Bad.</summary>
internal sealed class CrashingGenerator() : Pipeline(context => context.RegisterSourceOutput(
    Classes(context, NameOf).Where(name => name == "Bad"), (_, _) => Crash()))
{
    private static void Crash() => throw new FormatException("no bad classes");
}

/// <summary>Non-incremental.</summary>
internal sealed class TreeCountGenerator : ISourceGenerator
{
    public void Initialize(GeneratorInitializationContext context)
    {
    }

    public void Execute(GeneratorExecutionContext context) =>
        context.AddSource("Count.g.cs", $"// {context.Compilation.SyntaxTrees.Count()}");
}
