using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Generators.Testing.Tests;

/// <summary>A code fix provider written in place.</summary>
internal sealed class Fix(Func<CodeFixContext, CodeAction[]> offer) : CodeFixProvider
{
    public ImmutableArray<string> Ids { get; init; } = ["T001"];

    public FixAllProvider? FixAll { get; init; } = WellKnownFixAllProviders.BatchFixer;

    public override ImmutableArray<string> FixableDiagnosticIds => Ids;

    /// <summary>Puts a modifier before the keyword of the class whose name the diagnostic is on.</summary>
    public static CodeAction AddModifier(CodeFixContext context, string modifier) =>
        Edit(context, $"Add {modifier}", new TextSpan(context.Span.Start - "class ".Length, 0), modifier + " ");

    public static CodeAction Edit(CodeFixContext context, string title, TextSpan span, string text) =>
        CodeAction.Create(
            title,
            async token => context.Document.WithText((await context.Document.GetTextAsync(token)).Replace(span, text)),
            equivalenceKey: title);

    public override FixAllProvider? GetFixAllProvider() => FixAll;

    public override Task RegisterCodeFixesAsync(CodeFixContext context)
    {
        Array.ForEach(offer(context), action => context.RegisterCodeFix(action, context.Diagnostics));
        return Task.CompletedTask;
    }
}
