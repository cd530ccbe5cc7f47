using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Compiler;

/// <summary>Loads analyzers as the compiler does: one context for each folder, sharing Roslyn and the runtime.</summary>
internal sealed class AnalyzerLoader : IAnalyzerAssemblyLoader
{
    private static readonly AnalyzerLoader Shared = new();
    private static readonly ConcurrentDictionary<string, AnalyzerFileReference> References = new();

    private readonly ConcurrentDictionary<string, AssemblyLoadContext> contexts = new();
    private readonly ConcurrentDictionary<string, string> pathsByName = new();

    public static ISourceGenerator[] GeneratorsIn(IEnumerable<string> paths) =>
        paths.Distinct().Select(path => References.GetOrAdd(path, _ => new AnalyzerFileReference(path, Shared))).ToArray()
            .AsParallel().AsOrdered().SelectMany(reference => reference.GetGenerators(LanguageNames.CSharp)).ToArray();

    public void AddDependencyLocation(string fullPath) => pathsByName[Path.GetFileName(fullPath)] = fullPath;

    public Assembly LoadFromPath(string fullPath) =>
        contexts.GetOrAdd(Path.GetDirectoryName(fullPath)!, NewContext).LoadFromAssemblyPath(fullPath);

    private AssemblyLoadContext NewContext(string folder)
    {
        var context = new AssemblyLoadContext(folder);
        context.Resolving += (_, name) =>
        {
            var beside = Path.Combine(folder, name.Name + ".dll");
            var path = File.Exists(beside) ? beside : pathsByName.GetValueOrDefault(name.Name + ".dll");
            return path is null ? null : LoadFromPath(path);
        };
        return context;
    }
}
