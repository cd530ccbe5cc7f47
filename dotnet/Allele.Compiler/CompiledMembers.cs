using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Allele.Compiler;

/// <summary>Compiles some members, and digests the code of each: its lambdas and state machines too.</summary>
internal static class CompiledMembers
{
    private static readonly ConditionalWeakTable<SyntaxTree, SyntaxTree> Hollow = [];

    /// <summary>A digest is empty if the member yields no code, or does not compile.</summary>
    public static string[] Digest(Compilation compilation, Location[] members)
    {
        var kept = members.ToLookup(member => member.SourceTree, member => member.SourceSpan);
        var trees = compilation.SyntaxTrees.Select(tree =>
            kept.Contains(tree) ? WithoutBodies(tree, [.. kept[tree]]) : Hollow.GetValue(tree, _ => WithoutBodies(tree, [])));
        using var image = new MemoryStream();
        using var symbols = new MemoryStream();
        // Without its resolver, the symbols name files by their real paths.
        var hollow = compilation.RemoveAllSyntaxTrees().AddSyntaxTrees(trees).WithOptions(compilation.Options.WithSourceReferenceResolver(null));
        if (!hollow.Emit(image, symbols, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.PortablePdb)).Success)
        {
            return Array.ConvertAll(members, _ => "");
        }

        image.Position = symbols.Position = 0;
        using var assembly = new PEReader(image);
        using var provider = MetadataReaderProvider.FromPortablePdbStream(symbols);
        var metadata = assembly.GetMetadataReader();
        var lines = provider.GetMetadataReader();
        var paths = lines.Documents.ToDictionary(document => document, document => lines.GetString(lines.GetDocument(document).Name));
        var methodsAt = metadata.MethodDefinitions
            .SelectMany(method => lines.GetMethodDebugInformation(method).GetSequencePoints().Select(point => (point, method)))
            .ToLookup(each => (paths[each.point.Document], each.point.StartLine - 1), each => each.method);
        var code = new MethodCode(metadata);
        return Array.ConvertAll(members, member =>
        {
            var span = member.GetLineSpan();
            var text = string.Concat(Enumerable.Range(span.StartLinePosition.Line, span.EndLinePosition.Line - span.StartLinePosition.Line + 1)
                .SelectMany(line => methodsAt[(span.Path, line)]).Distinct()
                .Select(method => code.Spell(method, assembly.GetMethodBody(metadata.GetMethodDefinition(method).RelativeVirtualAddress)))
                .Order(StringComparer.Ordinal));
            return text.Length == 0 ? "" : Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(text)));
        });
    }

    // Lines stay where they are. An async iterator does not compile without its `yield`.
    private static SyntaxTree WithoutBodies(SyntaxTree tree, TextSpan[] kept)
    {
        var text = tree.GetText();
        return tree.WithChangedText(SourceText.From(text.WithChanges(tree.GetRoot()
            .DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax or TypeDeclarationSyntax)
            .Select(node => (node as BaseMethodDeclarationSyntax)?.Body)
            .OfType<BlockSyntax>()
            .Where(body => !body.ContainsDirectives && !kept.Any(body.Span.IntersectsWith))
            .Where(body => !body.DescendantNodes(node => node is not ExpressionSyntax).OfType<YieldStatementSyntax>().Any())
            .Select(body => new TextChange(body.Span, $"{{throw null;{new string('\n', text.Lines.IndexOf(body.Span.End) - text.Lines.IndexOf(body.SpanStart))}}}")))
            .ToString(), Encoding.UTF8));
    }
}
