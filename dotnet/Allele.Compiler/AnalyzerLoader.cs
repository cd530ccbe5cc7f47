using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Compiler;

/// <summary>Loads analyzers as the compiler does: one context for each folder, sharing Roslyn and the runtime.</summary>
/// <param name="replacements">Files to load in place of those with the same name. Such a loader can be collected.</param>
internal sealed class AnalyzerLoader(string[] replacements) : IAnalyzerAssemblyLoader
{
    private static readonly AnalyzerLoader Shared = new([]);
    private static readonly ConcurrentDictionary<string, AnalyzerFileReference> References = new();

    private readonly ConcurrentDictionary<string, AssemblyLoadContext> contexts = new();
    private readonly ConcurrentDictionary<string, string> pathsByName = new();

    public static AnalyzerFileReference Load(string path) => References.GetOrAdd(path, _ => new(path, Shared));

    /// <summary>Whether the analyzer, or a file beside it, has a replacement.</summary>
    public bool Affects(string path) =>
        replacements.Any(file => File.Exists(Path.Combine(Path.GetDirectoryName(path)!, Path.GetFileName(file))));

    public void AddDependencyLocation(string fullPath) => pathsByName[Path.GetFileName(fullPath)] = fullPath;

    public Assembly LoadFromPath(string fullPath) => LoadInto(contexts.GetOrAdd(Path.GetDirectoryName(fullPath)!, NewContext), fullPath);

    public void Unload()
    {
        foreach (var context in contexts.Values)
        {
            context.Unload();
        }
    }

    private Assembly LoadInto(AssemblyLoadContext context, string path) =>
        context.LoadFromAssemblyPath(Array.Find(replacements, file => Path.GetFileName(file) == Path.GetFileName(path)) ?? path);

    private AssemblyLoadContext NewContext(string folder)
    {
        var context = new AssemblyLoadContext(folder, isCollectible: replacements.Length > 0);
        context.Resolving += (_, name) =>
        {
            var beside = Path.Combine(folder, name.Name + ".dll");
            var path = File.Exists(beside) ? beside : pathsByName.GetValueOrDefault(name.Name + ".dll");
            return path is null ? null : LoadFromPath(path);
        };
        return context;
    }
}
