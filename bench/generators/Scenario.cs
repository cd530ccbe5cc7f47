using Allele.Generators.Testing;
using EnumNames;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Testing;
using Microsoft.CodeAnalysis.Testing;

namespace Generators.Bench;

/// <summary>One test, written for both libraries. Each throws if it fails. A number makes each input differ.</summary>
internal sealed record Scenario(string Name, Func<int, Task> Ours, Func<int, bool, Task> Theirs)
{
    // Recorded once, as a snapshot test would. The number is in a class that the output does not depend on.
    private static readonly GeneratorTestResult Snapshot = GeneratorTest.Run<EnumNamesGenerator>(Enum(0));

    public static Scenario[] All { get; } =
    [
        new("generator", OurGenerator, TheirGenerator),
        new("analyzer", OurAnalyzer, TheirAnalyzer),
        new("code fix", OurFix, TheirFix),
    ];

    private static string Enum(int number) => $"[EnumNames.Named] enum Color {{ Red, Green }} class C{number} {{ }}";

    private static string Class(string modifiers, string name) =>
        $"{modifiers} class {name} {{ public string Show() => System.DateTime.Now.ToString(); }}";

    private static Task OurGenerator(int number)
    {
        GeneratorTestResult result = GeneratorTest.Run<EnumNamesGenerator>(Enum(number)).AssertCompilesCleanly();
        DiagnosticAssert.None(result.Diagnostics, "NAME");
        return result.GeneratedSources.SequenceEqual(Snapshot.GeneratedSources)
            ? Task.CompletedTask
            : throw new InvalidOperationException("The output changed.");
    }

    private static Task TheirGenerator(int number, bool lean)
    {
        var test = new CSharpSourceGeneratorTest<EnumNamesGenerator, DefaultVerifier> { TestCode = Enum(number) };
        foreach (GeneratedSourceResult file in Snapshot.RawResult.Results[0].GeneratedSources)
        {
            test.TestState.GeneratedSources.Add((typeof(EnumNamesGenerator), file.HintName, file.SourceText));
        }
        return Run(test, lean);
    }

    private static async Task OurAnalyzer(int number)
    {
        var diagnostics = await GeneratorTest.RunAnalyzerAsync<SealAnalyzer>(Class("public", $"C{number}"));
        Diagnostic found = DiagnosticAssert.Single(diagnostics, SealAnalyzer.Id, exclusive: true);
        DiagnosticAssert.LocatedExactlyOn(found, $"C{number}");
    }

    private static Task TheirAnalyzer(int number, bool lean) => Run(
        new CSharpAnalyzerTest<SealAnalyzer, DefaultVerifier> { TestCode = Class("public", $"[|C{number}|]") }, lean);

    private static async Task OurFix(int number)
    {
        CodeFixResult result =
            await new CodeFixTest(new SealFix(), new SealAnalyzer()).FixAsync(Class("public", $"C{number}"));
        result.AssertText(Class("public sealed", $"C{number}")).AssertCompilesCleanly();
        DiagnosticAssert.None(result.Diagnostics, SealAnalyzer.Id);
    }

    // The provider has no fix-all, so they skip that too.
    private static Task TheirFix(int number, bool lean) => Run(
        new CSharpCodeFixTest<SealAnalyzer, SealFix, DefaultVerifier>
        {
            TestCode = Class("public", $"[|C{number}|]"),
            FixedCode = Class("public sealed", $"C{number}"),
        },
        lean);

    /// <param name="lean">Turns off the extra runs in which they check suppression and generated code.</param>
    private static Task Run(AnalyzerTest<DefaultVerifier> test, bool lean)
    {
        test.ReferenceAssemblies = ReferenceAssemblies.Net.Net80;
        test.TestBehaviors =
            lean ? TestBehaviors.SkipGeneratedCodeCheck | TestBehaviors.SkipSuppressionCheck : TestBehaviors.None;
        return test.RunAsync();
    }
}
