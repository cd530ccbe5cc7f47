using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Allele.Generators.Testing;

/// <summary>Makes metadata references. Each file is read once, because Roslyn caches symbols by reference.</summary>
internal static class References
{
    private static readonly ConcurrentDictionary<string, MetadataReference> Files = new();

    // Keyed by metadata, which stays the same when a reference is given an alias.
    private static readonly ConditionalWeakTable<MetadataId, byte[]> Images = new();

    private static readonly Lazy<ImmutableArray<MetadataReference>> HostAssemblies =
        new(() => FromPathList(AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES") as string));

    public static ImmutableArray<MetadataReference> Host => HostAssemblies.Value;

    public static ImmutableArray<MetadataReference> FromPathList(string? paths)
    {
        ImmutableArray<MetadataReference> references =
            [.. (paths?.Split(Path.PathSeparator) ?? []).Where(File.Exists).Distinct().Select(FromFile)];
        return references.IsEmpty
            ? throw Failure.Of(
                "Found no host assemblies to compile against: TRUSTED_PLATFORM_ASSEMBLIES names no file that exists.",
                "Run the tests in an ordinary .NET host, not as a single-file or ahead-of-time application.")
            : references;
    }

    public static MetadataReference FromAssembly(Assembly assembly) =>
        assembly.Location.Length == 0
            ? throw Failure.Of(
                $"The assembly '{assembly.GetName().Name}' has no file to reference.",
                "Pass a MetadataReference to its image in GeneratorTestOptions.AdditionalReferences instead.")
            : FromFile(assembly.Location);

    public static MetadataReference FromImage(byte[] image)
    {
        PortableExecutableReference reference = MetadataReference.CreateFromImage(image);
        Images.Add(reference.GetMetadataId(), image);
        return reference;
    }

    /// <summary>The bytes behind a reference from <see cref="FromImage"/>. Roslyn does not give them back.</summary>
    public static byte[]? ImageOf(PortableExecutableReference reference) =>
        Images.TryGetValue(reference.GetMetadataId(), out byte[]? image) ? image : null;

    private static MetadataReference FromFile(string path) =>
        Files.GetOrAdd(path, file => MetadataReference.CreateFromFile(file));
}
