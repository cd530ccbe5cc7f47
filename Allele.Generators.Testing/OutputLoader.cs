using System.Reflection;
using System.Runtime.Loader;

namespace Allele.Generators.Testing;

/// <summary>Loads a compilation apart from all others, and finds at run time what it was compiled against.</summary>
/// <remarks>Not collectible: such a context stops loading once dropped, while a test may still run its code.</remarks>
internal sealed class OutputLoader(Compilation compilation, GeneratorTestOptions options) : AssemblyLoadContext
{
    // Some test frameworks load tests outside the default context, and the output must see the same types as they do.
    private static readonly AssemblyLoadContext Host = GetLoadContext(typeof(OutputLoader).Assembly)!;

    // Built at once, because the runtime would wrap a failure that comes while it resolves a name.
    private readonly Dictionary<CompilationReference, byte[]> projects = compilation.References
        .OfType<CompilationReference>()
        .ToDictionary(
            project => project,
            project => Compilations.Emit(project.Compilation, $"The assembly '{project.Compilation.AssemblyName}'"));

    public static Assembly Load(Compilation compilation, GeneratorTestOptions options, string subject) =>
        new OutputLoader(compilation, options).Load(Compilations.Emit(compilation, subject));

    protected override Assembly? Load(AssemblyName name)
    {
        if (options.AdditionalAssemblies.FirstOrDefault(assembly => assembly.GetName().Name == name.Name) is { } loaded)
        {
            return loaded;
        }
        MetadataReference? found = compilation.References
            .FirstOrDefault(reference => compilation.GetAssemblyOrModuleSymbol(reference)?.Name == name.Name);
        return found switch
        {
            CompilationReference project => Load(projects[project]),
            PortableExecutableReference built when References.ImageOf(built) is { } image => Load(image),
            PortableExecutableReference { FilePath: { } path } when !IsInHost(name) =>
                LoadFromAssemblyPath(Path.GetFullPath(path)),
            _ => Host.LoadFromAssemblyName(name),
        };
    }

    private static bool IsInHost(AssemblyName name) =>
        References.Host.Any(reference => Path.GetFileNameWithoutExtension(reference.Display) == name.Name);

    private Assembly Load(byte[] image) => LoadFromStream(new MemoryStream(image));
}
