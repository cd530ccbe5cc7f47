using System.Collections.Concurrent;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Allele.FlatTree;

/// <summary>A compilation under a scan. It answers the requests of src/scan/subject.c that every host shares.</summary>
/// <param name="models">Those that are bound already. The others are added, so that each file is bound once.</param>
internal sealed class Subject(Compilation compilation, ConcurrentDictionary<SyntaxTree, SemanticModel> models, CancellationToken cancellation = default)
{
    private readonly ConcurrentDictionary<ISymbol, string> ids = new(SymbolEqualityComparer.Default);
    private readonly Dictionary<SyntaxTree, HashSet<SyntaxNode>> stubs = [];

    public SyntaxTree[] Sources { get; } = [.. compilation.SyntaxTrees];

    public void WriteSources(Wire wire) => wire.Reply.WriteList(Sources, source =>
    {
        wire.Reply.WriteText(source.FilePath);
        wire.Reply.WriteText(source.ToString());
    });

    public void WriteOutlines(Wire wire)
    {
        var withMarks = wire.ReadInt() != 0;
        WriteEach(wire, Sources, model => OutlineWriter.Write(model, ids, withMarks));
    }

    /// <summary>The tree of a source will have stubs for the members that hold none of the offsets.</summary>
    public void Narrow(Wire wire)
    {
        var source = Sources[wire.ReadInt()];
        var (root, offsets) = (source.GetRoot(cancellation), new Utf8Offsets(source.ToString()));
        stubs[source] = [.. root.DescendantNodes(OutlineWriter.HoldsMembers).Where(node => node is MemberDeclarationSyntax && !OutlineWriter.HoldsMembers(node))];
        stubs[source].ExceptWith(wire.ReadList(() => root.FindToken(offsets.ToUtf16(wire.ReadInt()))).SelectMany(token => token.Parent!.AncestorsAndSelf()));
    }

    public void WriteTrees(Wire wire) => WriteEach(wire, wire.ReadList(() => Sources[wire.ReadInt()]), model =>
        TreeWriter.Write(model, new(() => model), stubs.TryGetValue(model.SyntaxTree, out var members) ? members : null));

    /// <summary>A notice is about a span of a source, or else about the start of the file that it names.</summary>
    public Diagnostic[] ReadNotices(Wire wire, Func<string, DiagnosticDescriptor> describe)
    {
        var offsets = new ConcurrentDictionary<int, Utf8Offsets>();
        return wire.ReadList(() =>
        {
            var (id, message, path, source, start, end) = (wire.ReadText(), wire.ReadText(), wire.ReadText(), wire.ReadInt(), wire.ReadInt(), wire.ReadInt());
            var map = source < 0 ? null : offsets.GetOrAdd(source, _ => new(Sources[source].ToString()));
            var place = map is null
                ? Location.Create(path, default, default)
                : Location.Create(Sources[source], TextSpan.FromBounds(map.ToUtf16(start), map.ToUtf16(end)));
            return Diagnostic.Create(describe(id), place, message);
        });
    }

    private void WriteEach(Wire wire, SyntaxTree[] trees, Func<SemanticModel, byte[]> write)
    {
        var parts = new byte[trees.Length][];
        Parallel.For(0, trees.Length, new() { CancellationToken = cancellation }, i => parts[i] = write(models.GetOrAdd(trees[i], tree => compilation.GetSemanticModel(tree))));
        wire.Reply.WriteList(parts, wire.Reply.WriteBytes);
    }
}
