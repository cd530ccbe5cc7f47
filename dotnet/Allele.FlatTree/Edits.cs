using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Allele.FlatTree;

/// <summary>Asks for the first error in a member, and about one expression in it.</summary>
internal sealed record Probe(int File, int MemberStart, int MemberEnd, int Start, int End);

internal sealed record Finding(Diagnostic? Error, string Type, string? Constant);

/// <summary>A compilation in which some files have new text.</summary>
internal class Edits
{
    private readonly SyntaxTree[] originals;
    private readonly Lazy<Compilation> edited;

    public Edits(Func<Compilation> compilation, SyntaxTree[] originals, (int Index, string Text)[] files, Func<string, SyntaxTree, SyntaxTree> parse)
    {
        this.originals = originals;
        Sources = [.. originals];
        Parallel.ForEach(files, file => Sources[file.Index] = parse(file.Text, originals[file.Index]));
        Offsets = files.ToDictionary(file => file.Index, file => new Utf8Offsets(file.Text));
        edited = new(() => ApplyTo(compilation()));
    }

    protected SyntaxTree[] Sources { get; }

    protected Dictionary<int, Utf8Offsets> Offsets { get; }

    /// <summary>With the generated code of the original.</summary>
    protected Compilation Edited => edited.Value;

    public static (int, string)[] ReadFiles(Wire wire) => wire.ReadList(() => (wire.ReadInt(), wire.ReadText()));

    public static (T Edited, Probe[] Probes)[] ReadVariants<T>(Wire wire, Func<(int, string)[], T> edit) =>
    [
        .. wire.ReadList(() => (
                Files: ReadFiles(wire),
                Probes: wire.ReadList(() => new Probe(wire.ReadInt(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt()))))
            .AsParallel().AsOrdered().Select(variant => (edit(variant.Files), variant.Probes)),
    ];

    /// <summary>Answers the request "check".</summary>
    public static void Check(Wire wire, Func<(int, string)[], Edits> edit, CancellationToken cancellation = default)
    {
        var findings = ReadVariants(wire, edit).SelectMany(variant => variant.Probes.Select(probe => (variant.Edited, probe))).ToArray();
        var answers = new Finding[findings.Length];
        Parallel.For(0, answers.Length, new() { CancellationToken = cancellation }, i => answers[i] = findings[i].Edited.Examine(findings[i].probe));
        wire.Reply.WriteList(answers, answer =>
        {
            wire.Reply.WriteText(Describe(answer.Error));
            wire.Reply.WriteText(answer.Type);
            wire.Reply.Write(answer.Constant is null ? 0 : 1);
            wire.Reply.WriteText(answer.Constant ?? "");
        });
    }

    public static string Describe(Diagnostic? error) => error is null ? "" : $"{error.Id}: {error.GetMessage()}";

    public Finding Examine(Probe probe)
    {
        var model = Edited.GetSemanticModel(Sources[probe.File]);
        var member = Span(probe.File, probe.MemberStart, probe.MemberEnd);
        var error = model.GetSyntaxDiagnostics(member).Concat(model.GetMethodBodyDiagnostics(member))
            .FirstOrDefault(diagnostic => diagnostic.DefaultSeverity == DiagnosticSeverity.Error);
        return error is null && probe.Start < probe.End
            && Sources[probe.File].GetRoot().FindNode(Span(probe.File, probe.Start, probe.End), getInnermostNodeForTie: true) is ExpressionSyntax value
            ? new(null, TreeWriter.NameOf(model.GetTypeInfo(value).Type), model.GetConstantValue(value) is { HasValue: true } constant ? Facts.Spell(constant.Value) : null)
            : new(error, "", null);
    }

    protected TextSpan Span(int file, int start, int end) => TextSpan.FromBounds(Offsets[file].ToUtf16(start), Offsets[file].ToUtf16(end));

    protected Compilation ApplyTo(Compilation compilation) =>
        Offsets.Keys.Aggregate(compilation, (result, file) => result.ReplaceSyntaxTree(originals[file], Sources[file]));
}
