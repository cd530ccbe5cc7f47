using System.Collections.Immutable;
using System.Security.Cryptography;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Emit;

namespace Allele.Compiler;

/// <summary>A project with plain edits, and with new versions of some of its references and generators.</summary>
internal sealed class Rebuild
{
    private readonly Project project;
    private readonly Compilation compilation;

    public Rebuild(Project project, string path, string text, string[] replacements)
    {
        this.project = project;
        var handwritten = project.Handwritten;
        if (Array.Find(project.Sources, source => source.FilePath == path) is { } edited)
        {
            handwritten = handwritten.ReplaceSyntaxTree(edited, project.Parse(text, path));
        }

        handwritten = handwritten.WithReferences(handwritten.ExternalReferences.Select(reference =>
            Array.Find(replacements, file => Path.GetFileName(file) == Path.GetFileName(reference.Display)) is { } file
                ? MetadataReference.CreateFromFile(file, reference.Properties)
                : reference));

        var loader = new AnalyzerLoader(replacements);
        var replaced = project.AnalyzerPaths.Where(loader.Affects).Select(file => new AnalyzerFileReference(file, loader)).ToArray();
        var generators = replaced.Length == 0 ? project.Generators
            : new Generators(project, project.AnalyzerPaths.Select(file => Array.Find(replaced, each => each.FullPath == file) ?? AnalyzerLoader.Load(file)));
        compilation = generators.Run(handwritten, out var diagnostics);

        var analyzers = replaced.SelectMany(reference => reference.GetAnalyzers(LanguageNames.CSharp)).ToImmutableArray();
        var findings = analyzers.IsEmpty ? [] : compilation.WithAnalyzers(analyzers, generators.Options).GetAnalyzerDiagnosticsAsync().Result;
        Error = diagnostics.Concat(findings).FirstOrDefault(Project.IsError);
        loader.Unload();
    }

    /// <summary>From a generator or an analyzer.</summary>
    public Diagnostic? Error { get; }

    public string DigestOfGeneratedCode() => Digest(Encoding.UTF8.GetBytes(string.Join("\0", compilation.SyntaxTrees.Skip(project.Sources.Length))));

    /// <summary>Of all that other projects can see.</summary>
    public string DigestOfSurface()
    {
        using var image = new MemoryStream();
        compilation.WithOptions(compilation.Options.WithDeterministic(true))
            .Emit(image, options: new EmitOptions(metadataOnly: true, includePrivateMembers: false));
        return Digest(image.ToArray());
    }

    public Diagnostic? Write(string path) => project.Emit(compilation, path).FirstOrDefault();

    private static string Digest(byte[] bytes) => Convert.ToHexString(SHA256.HashData(bytes));
}
