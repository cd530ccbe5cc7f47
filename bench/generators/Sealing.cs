using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeFixes;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Generators.Bench;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SealAnalyzer : DiagnosticAnalyzer
{
    public const string Id = "SEAL001";

    private static readonly DiagnosticDescriptor Rule =
        new(Id, "Unsealed type", "Seal this type", "Design", DiagnosticSeverity.Warning, isEnabledByDefault: true);

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => [Rule];

    public override void Initialize(AnalysisContext context)
    {
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
        context.EnableConcurrentExecution();
        context.RegisterSymbolAction(Analyze, SymbolKind.NamedType);
    }

    private static void Analyze(SymbolAnalysisContext context)
    {
        if (!context.Symbol.IsSealed)
        {
            context.ReportDiagnostic(Diagnostic.Create(Rule, context.Symbol.Locations[0]));
        }
    }
}

internal sealed class SealFix : CodeFixProvider
{
    public override ImmutableArray<string> FixableDiagnosticIds => [SealAnalyzer.Id];

    public override async Task RegisterCodeFixesAsync(CodeFixContext context)
    {
        SyntaxNode root = (await context.Document.GetSyntaxRootAsync())!;
        var type = (ClassDeclarationSyntax)root.FindNode(context.Span);
        SyntaxNode changed = root.ReplaceNode(type, type.AddModifiers(SyntaxFactory.Token(SyntaxKind.SealedKeyword)));
        context.RegisterCodeFix(
            CodeAction.Create("Seal", _ => Task.FromResult(context.Document.WithSyntaxRoot(changed)), "Seal"),
            context.Diagnostics);
    }
}
