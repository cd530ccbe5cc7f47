using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Reflection;
using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Analyzers;

/// <summary>Reports what the helper process finds in a compilation.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
public sealed class ScanAnalyzer : DiagnosticAnalyzer
{
    // Both ways give the same diagnostics, but an editor shows only those that are reported file by file.
    private static readonly bool IsBuild = Assembly.GetEntryAssembly()?.GetName().Name is "csc" or "VBCSCompiler";

    public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics { get; } = ImmutableArray.Create([.. Rules.All, Session.Failure]);

    public override void Initialize(AnalysisContext context)
    {
        context.EnableConcurrentExecution();
        context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.Analyze);
        context.RegisterCompilationStartAction(start =>
        {
            if (Session.Property(start.Options, "AlleleHelperPath") == "")
            {
                return;
            }

            if (IsBuild)
            {
                ReportAtEnd(start);
            }
            else
            {
                start.RegisterSemanticModelAction(new FileByFile(start.Compilation, start.Options).Report);
            }
        });
    }

    // The compiler's own models have every member bound already.
    private static void ReportAtEnd(CompilationStartAnalysisContext start)
    {
        var models = new ConcurrentDictionary<SyntaxTree, SemanticModel>();
        start.RegisterSemanticModelAction(file => models[file.SemanticModel.SyntaxTree] = file.SemanticModel);
        start.RegisterCompilationEndAction(end => Array.ForEach(
            new Session(end.Compilation, models, end.Options, end.CancellationToken).Run(isBuild: true, focus: null), end.ReportDiagnostic));
    }
}
