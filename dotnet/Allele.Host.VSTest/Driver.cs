using System.Reflection;
using System.Runtime.Loader;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;

namespace Allele.Host.VSTest;

/// <summary>Every VSTest adapter in the output folder, called in this process.</summary>
public sealed class Driver(TestAssembly assembly) : IDriver
{
    private readonly Dictionary<Uri, Type> executors = [];
    private readonly Context context = new(assembly);
    private Cases cases = null!;

    public IReadOnlyList<Test> Discover()
    {
        assembly.ImitateUsualHost();
        cases = new Cases();
        foreach (var type in AdapterTypes())
        {
            if (type.IsAssignableTo(typeof(ITestDiscoverer)))
            {
                var discoverer = (ITestDiscoverer)Activator.CreateInstance(type, true)!;
                discoverer.DiscoverTests([assembly.Path], context, cases, cases);
            }
            if (type.IsAssignableTo(typeof(ITestExecutor))
                && type.GetCustomAttribute<ExtensionUriAttribute>() is { } uri)
            {
                executors.TryAdd(new Uri(uri.ExtensionUri), type);
            }
        }
        if ((cases.Error ?? (executors.Count == 0 ? $"no test adapter in {assembly.Folder}" : null)) is { } error)
        {
            throw new InvalidOperationException(error);
        }
        return cases.All.ConvertAll(test => new Test(
            test.FullyQualifiedName,
            test.DisplayName,
            () => FindMethod(test.FullyQualifiedName),
            () => Properties(test)));
    }

    public void Run(int[]? selection, Events events)
    {
        var listener = new Listener(cases, events);
        var chosen = selection?.Select(test => cases.All[test]) ?? cases.All;
        foreach (var group in chosen.GroupBy(test => test.ExecutorUri))
        {
            var executor = (ITestExecutor)Activator.CreateInstance(executors[group.Key], true)!;
            try
            {
                executor.RunTests(group.ToList(), context, listener);
            }
            catch (Exception exception)
            {
                events.Fail(Events.NoTest, exception.Message);
            }
        }
    }

    // A filter names a property by its label.
    private static IEnumerable<(string, string)> Properties(TestCase test) =>
    [
        ("FullyQualifiedName", test.FullyQualifiedName),
        ("Name", test.DisplayName),
        .. test.Traits.Select(trait => (trait.Name, trait.Value)),
        .. test.GetProperties()
            .SelectMany(property => Texts(property.Value).Select(text => (property.Key.Label, text))),
    ];

    private static string[] Texts(object? value) => value switch
    {
        string[] texts => texts,
        string or int => [value.ToString()!],
        _ => [],
    };

    private IEnumerable<Type> AdapterTypes() =>
        Directory.GetFiles(assembly.Folder)
            .Where(file => file.EndsWith("TestAdapter.dll", StringComparison.OrdinalIgnoreCase))
            .Order(StringComparer.Ordinal)
            .SelectMany(file => LoadableTypes(AssemblyLoadContext.Default.LoadFromAssemblyPath(file)))
            .Where(type => type is { IsClass: true, IsAbstract: false });

    // An adapter may also hold types for another platform, whose assemblies are not here.
    private static IEnumerable<Type> LoadableTypes(Assembly adapter)
    {
        try
        {
            return adapter.GetTypes();
        }
        catch (ReflectionTypeLoadException exception)
        {
            return exception.Types.OfType<Type>();
        }
    }

    private MethodInfo? FindMethod(string name) =>
        name.LastIndexOf('.') is > 0 and var dot ? assembly.FindMethod(name[..dot], name[(dot + 1)..]) : null;
}
