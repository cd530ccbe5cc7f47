using System.Text;
using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Compiler;

/// <summary>Asks for the first error in a member, and about one expression in it.</summary>
internal sealed record Probe(int File, int MemberStart, int MemberEnd, int Start, int End);

internal sealed record Finding(Diagnostic? Error, string Type, bool IsConstant);

/// <summary>A project in which some files have new text.</summary>
internal sealed class Variant
{
    private readonly Project project;
    private readonly SyntaxTree[] sources;
    private readonly Dictionary<int, Utf8Offsets> offsets;
    private readonly Lazy<Compilation> withOldGeneratedCode;

    public Variant(Project project, (int Index, string Text)[] files)
    {
        this.project = project;
        sources = [.. project.Sources];
        Parallel.ForEach(files, file => sources[file.Index] = Parse(file.Text, sources[file.Index].FilePath));
        offsets = files.ToDictionary(file => file.Index, file => new Utf8Offsets(file.Text));
        withOldGeneratedCode = new(() => ApplyTo(project.Complete));
    }

    public Finding Examine(Probe probe)
    {
        TextSpan Span(int start, int end) => TextSpan.FromBounds(offsets[probe.File].ToUtf16(start), offsets[probe.File].ToUtf16(end));

        var model = withOldGeneratedCode.Value.GetSemanticModel(sources[probe.File]);
        var member = Span(probe.MemberStart, probe.MemberEnd);
        var error = model.GetSyntaxDiagnostics(member).Concat(model.GetMethodBodyDiagnostics(member)).FirstOrDefault(IsError);
        return error is null && probe.Start < probe.End
            && sources[probe.File].GetRoot().FindNode(Span(probe.Start, probe.End), getInnermostNodeForTie: true) is ExpressionSyntax value
            ? new(null, TreeWriter.NameOf(model.GetTypeInfo(value).Type), model.GetConstantValue(value).HasValue)
            : new(error, "", false);
    }

    /// <summary>Writes the assembly and its symbols, or returns the errors.</summary>
    public Diagnostic[] Emit(string extraSource, string path)
    {
        var arguments = project.Arguments;
        var compilation = project.Generate(ApplyTo(project.Handwritten)).AddSyntaxTrees(Parse(extraSource, "Allele.g.cs"));
        var separateSymbols = arguments.EmitPdb && arguments.EmitOptions.DebugInformationFormat != DebugInformationFormat.Embedded;
        using var assembly = File.Create(path);
        using var symbols = separateSymbols ? File.Create(Path.ChangeExtension(path, ".pdb")) : null;
        using var version = compilation.CreateDefaultWin32Resources(versionResource: true, noManifest: true, null, null);
        var options = separateSymbols
            ? arguments.EmitOptions.WithDebugInformationFormat(DebugInformationFormat.PortablePdb)
            : arguments.EmitOptions;
        return compilation.Emit(assembly, symbols, null, version, arguments.ManifestResources, options.WithOutputNameOverride(arguments.OutputFileName!))
            .Diagnostics.Where(IsError).ToArray();
    }

    /// <summary>The file is -1 for an error outside the edited files.</summary>
    public (int File, int Offset) Locate(Diagnostic error)
    {
        var file = Array.IndexOf(sources, error.Location.SourceTree);
        return offsets.TryGetValue(file, out var map) ? (file, map.ToUtf8(error.Location.SourceSpan.Start)) : (-1, 0);
    }

    private static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

    private SyntaxTree Parse(string text, string path) =>
        CSharpSyntaxTree.ParseText(SourceText.From(text, Encoding.UTF8, project.Arguments.ChecksumAlgorithm), project.ParseOptions, path);

    private Compilation ApplyTo(Compilation compilation) =>
        offsets.Keys.Aggregate(compilation, (edited, file) => edited.ReplaceSyntaxTree(project.Sources[file], sources[file]));
}
