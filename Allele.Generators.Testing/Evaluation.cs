using System.Reflection;

namespace Allele.Generators.Testing;

/// <summary>Runs a C# expression as a part of a compilation.</summary>
internal static class Evaluation
{
    private const string TypeName = "__AlleleEvaluation";
    private const string MethodName = "__Evaluate";

    public static T Run<T>(string expression, Compilation compilation, GeneratorTestOptions options)
    {
        // With #line, an error is reported at its place in the expression.
        string source = $"static class {TypeName} {{ public static object {MethodName}() {{ return\n"
            + $"#line 1 \"expression\"\n{expression}\n; }} }}";
        Assembly assembly = OutputLoader.Load(
            compilation.AddSyntaxTrees(Compilations.Parse(new TestFile(TypeName, source), options)),
            options,
            $"The output with the expression '{expression}'");
        object? value = assembly.GetType(TypeName)!.GetMethod(MethodName)!.CreateDelegate<Func<object?>>()();
        return value switch
        {
            T typed => typed,
            null when default(T) is null => default!,
            _ => throw Failure.Of(
                $"Expected '{expression}' to give a {typeof(T)}, but it gave {value?.GetType().ToString() ?? "null"}."),
        };
    }
}
