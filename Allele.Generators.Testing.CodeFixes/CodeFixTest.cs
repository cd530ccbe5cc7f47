using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing;

/// <summary>Applies a code fix to source text. One instance can serve many tests, in parallel too.</summary>
/// <remarks>
/// The diagnostics to fix come from the compiler, the analyzers and the <see cref="Generators"/>. A check that fails
/// throws <see cref="GeneratorAssertionException"/>; what the provider throws reaches the caller.
/// </remarks>
public sealed class CodeFixTest
{
    private readonly CodeFixProvider provider;
    private readonly ImmutableArray<DiagnosticAnalyzer> analyzers;

    /// <summary>Pairs a provider with the analyzers, if any, whose diagnostics it fixes.</summary>
    public CodeFixTest(CodeFixProvider provider, params DiagnosticAnalyzer[] analyzers)
    {
        ArgumentNullException.ThrowIfNull(provider);
        this.provider = provider;
        this.analyzers = Arguments.WithoutNulls(analyzers);
    }

    /// <summary>Generators to run first. Convert an incremental one with <c>AsSourceGenerator()</c>.</summary>
    public IReadOnlyList<ISourceGenerator> Generators { get; init; } = [];

    /// <summary>The titles of the fixes offered for the first fixable diagnostic, which must exist.</summary>
    public async Task<ImmutableArray<string>> GetTitlesAsync(string source, GeneratorTestOptions? options = null)
    {
        using var workspace = new TestWorkspace(source, options);
        Analysis analysis = await AnalyzeAsync(workspace, workspace.Solution).ConfigureAwait(false);
        FixOffer offer = await FixOffer.ForFirstAsync(provider, analysis).ConfigureAwait(false);
        return offer.Titles;
    }

    /// <summary>Applies one fix to the first fixable diagnostic, by path and then by position.</summary>
    /// <param name="source">The source to fix.</param>
    /// <param name="title">The title of the fix. It can be left out if only one is offered.</param>
    /// <param name="options">The project around the source.</param>
    public Task<CodeFixResult> FixAsync(string source, string? title = null, GeneratorTestOptions? options = null) =>
        ApplyAsync(source, options, offer => Task.FromResult(offer.Choose(title)));

    /// <summary>Chooses a fix like <see cref="FixAsync"/>, and has the FixAllProvider apply it everywhere.</summary>
    public Task<CodeFixResult> FixAllAsync(string source, string? title = null, GeneratorTestOptions? options = null) =>
        ApplyAsync(source, options, offer => offer.ChooseForProjectAsync(title));

    private async Task<CodeFixResult> ApplyAsync(
        string source, GeneratorTestOptions? options, Func<FixOffer, Task<CodeAction>> choose)
    {
        using var workspace = new TestWorkspace(source, options);
        Analysis before = await AnalyzeAsync(workspace, workspace.Solution).ConfigureAwait(false);
        FixOffer offer = await FixOffer.ForFirstAsync(provider, before).ConfigureAwait(false);
        CodeAction action = await choose(offer).ConfigureAwait(false);
        var operations = await action.GetOperationsAsync(CancellationToken.None).ConfigureAwait(false);
        ApplyChangesOperation change = operations.OfType<ApplyChangesOperation>().FirstOrDefault()
            ?? throw Failure.Of($"The fix '{action.Title}' has no change to apply.");
        return new CodeFixResult(await AnalyzeAsync(workspace, change.ChangedSolution).ConfigureAwait(false));
    }

    private Task<Analysis> AnalyzeAsync(TestWorkspace workspace, Solution solution) =>
        Analysis.RunAsync(workspace, solution, Arguments.WithoutNulls(Generators), analyzers);
}
