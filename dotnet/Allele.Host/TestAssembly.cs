using System.Reflection;
using System.Runtime.Loader;

namespace Allele.Host;

/// <summary>The user's test assembly and the folder around it.</summary>
public sealed class TestAssembly(string path, string originalPath)
{
    private const BindingFlags AnyMethod =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    public string Path => path;

    /// <summary>Where dotnet test would find the assembly. The same in every worker.</summary>
    public string OriginalPath => originalPath;

    public string Folder { get; } = System.IO.Path.GetDirectoryName(path)!;

    /// <summary>Whether allele will choose among the tests that are discovered.</summary>
    public bool IsFiltered { get; internal set; }

    public Assembly Load() => AssemblyLoadContext.Default.LoadFromAssemblyPath(path);

    /// <summary>Whether the tests are a Microsoft.Testing.Platform application, which VSTest does not host.</summary>
    public bool IsApplication() =>
        Array.Exists(Load().GetReferencedAssemblies(), name => name.Name == "Microsoft.Testing.Platform");

    /// <summary>For frameworks whose tests are a program. .NET 8 has no way to do this.</summary>
    public void BecomeEntryAssembly() => typeof(Assembly).GetMethod("SetEntryAssembly")?.Invoke(null, [Load()]);

    /// <summary>For frameworks that run either as an application or inside VSTest.</summary>
    public void ImitateUsualHost()
    {
        if (IsApplication())
        {
            BecomeEntryAssembly();
        }
        else
        {
            DebugAsserts.MakeThrow();
        }
    }

    /// <summary>For frameworks that name a test's method but do not hand it over.</summary>
    public MethodInfo? FindMethod(string typeName, string methodName) =>
        Array.Find(Load().GetType(typeName)?.GetMethods(AnyMethod) ?? [], method => method.Name == methodName);

    /// <summary>Drivers and test adapters lie in the output folder, but its deps.json does not list them.</summary>
    internal Assembly? LoadNeighbour(AssemblyName name)
    {
        var file = System.IO.Path.Combine(Folder, name.CultureName ?? "", name.Name + ".dll");
        return File.Exists(file) ? AssemblyLoadContext.Default.LoadFromAssemblyPath(file) : null;
    }
}
