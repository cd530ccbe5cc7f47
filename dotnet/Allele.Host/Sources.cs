using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.CompilerServices;

namespace Allele.Host;

/// <summary>Finds where a method's body begins, from portable symbols beside or inside its assembly.</summary>
internal sealed class Sources : IDisposable
{
    private readonly Dictionary<Module, MetadataReaderProvider?> symbols = [];

    public (string Path, int Line)? Find(MethodInfo method)
    {
        // The body of an async method or an iterator has moved into its state machine.
        var stateMachine = method.GetCustomAttribute<StateMachineAttribute>()?.StateMachineType;
        const BindingFlags any = BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public;
        method = stateMachine?.GetMethod("MoveNext", any) ?? method;
        if (!symbols.TryGetValue(method.Module, out var provider))
        {
            symbols[method.Module] = provider = Open(method.Module.Assembly.Location);
        }
        if (provider?.GetMetadataReader() is not { } reader)
        {
            return null;
        }
        var handle = MetadataTokens.MethodDefinitionHandle(method.MetadataToken);
        foreach (var point in reader.GetMethodDebugInformation(handle).GetSequencePoints())
        {
            if (!point.IsHidden)
            {
                return (reader.GetString(reader.GetDocument(point.Document).Name), point.StartLine);
            }
        }
        return null;
    }

    public void Dispose()
    {
        foreach (var provider in symbols.Values)
        {
            provider?.Dispose();
        }
    }

    private static MetadataReaderProvider? Open(string assemblyPath)
    {
        try
        {
            using var image = new PEReader(File.OpenRead(assemblyPath));
            image.TryOpenAssociatedPortablePdb(
                assemblyPath, path => File.Exists(path) ? File.OpenRead(path) : null, out var provider, out _);
            return provider;
        }
        catch (Exception exception) when (exception is IOException or BadImageFormatException or ArgumentException)
        {
            return null;
        }
    }
}
