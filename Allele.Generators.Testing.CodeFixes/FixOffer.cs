using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;

namespace Allele.Generators.Testing;

/// <summary>The fixes that a provider offers for one diagnostic.</summary>
internal sealed class FixOffer(
    CodeFixProvider provider, Document document, string id, ImmutableArray<CodeAction> actions, Diagnostic[] fixable)
{
    public ImmutableArray<string> Titles => [.. actions.Select(action => action.Title)];

    public static async Task<FixOffer> ForFirstAsync(CodeFixProvider provider, Analysis analysis)
    {
        // Generated files have no document, and cannot be fixed.
        Diagnostic[] fixable =
        [
            .. analysis.Diagnostics.Where(diagnostic =>
                provider.FixableDiagnosticIds.Contains(diagnostic.Id)
                && analysis.Project.GetDocument(diagnostic.Location.SourceTree) is not null),
        ];
        Diagnostic first = fixable.FirstOrDefault() ?? throw Failure.Of(
            $"{provider.GetType()} fixes {string.Join(", ", provider.FixableDiagnosticIds)}, "
                + "but no such diagnostic was reported in a source file.",
            Failure.List("Diagnostics", analysis.Diagnostics));

        Document document = analysis.Project.GetDocument(first.Location.SourceTree)!;
        var actions = new List<CodeAction>();
        var context = new CodeFixContext(document, first, (action, _) => actions.Add(action), CancellationToken.None);
        await provider.RegisterCodeFixesAsync(context).ConfigureAwait(false);
        return new FixOffer(provider, document, first.Id, [.. actions.SelectMany(Leaves)], fixable);
    }

    public CodeAction Choose(string? title)
    {
        CodeAction[] matches = [.. actions.Where(action => title is null || action.Title == title)];
        string titled = title is null ? "" : $" titled '{title}'";
        return matches is [var only]
            ? only
            : throw Failure.Of(
                $"Expected 1 fix{titled} for {id}, but found {matches.Length}.", Failure.List("Offered fixes", Titles));
    }

    public async Task<CodeAction> ChooseForProjectAsync(string? title)
    {
        CodeAction chosen = Choose(title);
        FixAllProvider fixAll =
            provider.GetFixAllProvider() ?? throw Failure.Of($"{provider.GetType()} has no FixAllProvider.");
        var context = new FixAllContext(
            document,
            provider,
            FixAllScope.Project,
            chosen.EquivalenceKey,
            [id],
            new KnownDiagnostics([.. fixable.Where(diagnostic => diagnostic.Id == id)]),
            CancellationToken.None);
        return await fixAll.GetFixAsync(context).ConfigureAwait(false)
            ?? throw Failure.Of($"The FixAllProvider of {provider.GetType()} offers nothing for '{chosen.Title}'.");
    }

    // A group is only a menu, and cannot be applied.
    private static IEnumerable<CodeAction> Leaves(CodeAction action) =>
        NestedActions.Of(action) is { IsEmpty: false } nested ? nested.SelectMany(Leaves) : [action];
}
