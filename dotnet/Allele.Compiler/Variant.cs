using Allele.FlatTree;
using Microsoft.CodeAnalysis;

namespace Allele.Compiler;

/// <summary>A project in which some files have new text.</summary>
internal sealed class Variant(Project project, (int Index, string Text)[] files)
    : Edits(() => project.Complete, project.Sources, files, (text, original) => project.Parse(text, original.FilePath))
{
    public string[] Digest(Probe[] probes) => CompiledMembers.Digest(
        Edited,
        Array.ConvertAll(probes, probe => Location.Create(Sources[probe.File], Span(probe.File, probe.MemberStart, probe.MemberEnd))));

    public Diagnostic[] Emit(string extraSource, string path) => project.Emit(
        project.Generators.Run(ApplyTo(project.Handwritten), out _).AddSyntaxTrees(project.Parse(extraSource, "Allele.g.cs")), path);

    /// <summary>The file is -1 for an error outside the edited files.</summary>
    public (int File, int Offset) Locate(Diagnostic error)
    {
        var file = Array.IndexOf(Sources, error.Location.SourceTree);
        return Offsets.TryGetValue(file, out var map) ? (file, map.ToUtf8(error.Location.SourceSpan.Start)) : (-1, 0);
    }
}
