using System.Runtime.Loader;
using Allele.Compiler;

// The one argument is the folder of the SDK's own Roslyn.
AssemblyLoadContext.Default.Resolving += (context, name) =>
{
    var path = Path.Combine(args[0], name.Name + ".dll");
    return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
};

Server.Serve();
