using Allele.FlatTree;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Compiler;

/// <summary>Asks for the first error in a member, and about one expression in it.</summary>
internal sealed record Probe(int File, int MemberStart, int MemberEnd, int Start, int End);

internal sealed record Finding(Diagnostic? Error, string Type, string? Constant);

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
        Parallel.ForEach(files, file => sources[file.Index] = project.Parse(file.Text, sources[file.Index].FilePath));
        offsets = files.ToDictionary(file => file.Index, file => new Utf8Offsets(file.Text));
        withOldGeneratedCode = new(() => ApplyTo(project.Complete));
    }

    public Finding Examine(Probe probe)
    {
        var model = withOldGeneratedCode.Value.GetSemanticModel(sources[probe.File]);
        var member = Span(probe.File, probe.MemberStart, probe.MemberEnd);
        var error = model.GetSyntaxDiagnostics(member).Concat(model.GetMethodBodyDiagnostics(member)).FirstOrDefault(Project.IsError);
        return error is null && probe.Start < probe.End
            && sources[probe.File].GetRoot().FindNode(Span(probe.File, probe.Start, probe.End), getInnermostNodeForTie: true) is ExpressionSyntax value
            ? new(null, TreeWriter.NameOf(model.GetTypeInfo(value).Type), model.GetConstantValue(value) is { HasValue: true } constant ? Facts.Spell(constant.Value) : null)
            : new(error, "", null);
    }

    public string[] Digest(Probe[] probes) => CompiledMembers.Digest(
        withOldGeneratedCode.Value,
        Array.ConvertAll(probes, probe => Location.Create(sources[probe.File], Span(probe.File, probe.MemberStart, probe.MemberEnd))));

    public Diagnostic[] Emit(string extraSource, string path) => project.Emit(
        project.Generators.Run(ApplyTo(project.Handwritten), out _).AddSyntaxTrees(project.Parse(extraSource, "Allele.g.cs")), path);

    /// <summary>The file is -1 for an error outside the edited files.</summary>
    public (int File, int Offset) Locate(Diagnostic error)
    {
        var file = Array.IndexOf(sources, error.Location.SourceTree);
        return offsets.TryGetValue(file, out var map) ? (file, map.ToUtf8(error.Location.SourceSpan.Start)) : (-1, 0);
    }

    private TextSpan Span(int file, int start, int end) => TextSpan.FromBounds(offsets[file].ToUtf16(start), offsets[file].ToUtf16(end));

    private Compilation ApplyTo(Compilation compilation) =>
        offsets.Keys.Aggregate(compilation, (edited, file) => edited.ReplaceSyntaxTree(project.Sources[file], sources[file]));
}
