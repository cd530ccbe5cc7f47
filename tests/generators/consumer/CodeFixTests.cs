using System.Collections.Immutable;
using Allele.Generators.Testing;
using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;

namespace Consumer;

public class CodeFixTests
{
    [Test]
    public async Task AFixFromAGroupAppliesEverywhere()
    {
        CodeFixResult result = await new CodeFixTest(new UnknownTypeFix()).FixAllAsync("record A(X B, Y C);", "long");
        result.AssertText("record A(long B, long C);").AssertCompilesCleanly();
    }
}

internal sealed class UnknownTypeFix : CodeFixProvider
{
    public override ImmutableArray<string> FixableDiagnosticIds => ["CS0246"];

    public override FixAllProvider GetFixAllProvider() => WellKnownFixAllProviders.BatchFixer;

    public override async Task RegisterCodeFixesAsync(CodeFixContext context)
    {
        var text = await context.Document.GetTextAsync();
        CodeAction Use(string type) =>
            CodeAction.Create(
                type, _ => Task.FromResult(context.Document.WithText(text.Replace(context.Span, type))), type);
        context.RegisterCodeFix(
            CodeAction.Create("Use a number", [Use("int"), Use("long")], false), context.Diagnostics);
    }
}
