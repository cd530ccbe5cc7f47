using Xunit.Abstractions;

namespace Allele.Host.Xunit2;

/// <summary>xUnit 2, through the interfaces that all of its versions share.</summary>
public sealed class Driver(TestAssembly assembly) : IDriver
{
    private const string Execution = ", xunit.execution.dotnet";

    private readonly List<ITestCase> cases = [];
    private readonly Dictionary<string, int> positions = [];
    private Options options = null!;
    private ITestFrameworkExecutor executor = null!;

    public IReadOnlyList<Test> Discover()
    {
        DebugAsserts.MakeThrow();
        options = new Options(assembly);
        var tests = assembly.Load();
        var info = (IAssemblyInfo)Create("Xunit.Sdk.ReflectionAssemblyInfo", tests);
        // The proxy honours [assembly: TestFramework].
        var framework = (ITestFramework)Create(
            "Xunit.Sdk.TestFrameworkProxy", info, new NoSources(), new Sink(_ => { }));

        using var complete = new SemaphoreSlim(0);
        var found = new List<ITestCase>();
        framework.GetDiscoverer(info).Find(false, new Sink(message =>
        {
            if (message is ITestCaseDiscoveryMessage discovery)
            {
                found.Add(discovery.TestCase);
            }
            else if (message is IDiscoveryCompleteMessage)
            {
                complete.Release();
            }
        }), options);
        complete.Wait();

        // Rows with the same id have the same arguments, and dotnet test runs only the first.
        cases.AddRange(InUsualOrder(found).Where(test => positions.TryAdd(test.UniqueID, positions.Count)));
        FixCollectionOrder();
        executor = framework.GetExecutor(tests.GetName());
        return cases.ConvertAll(test => new Test(
            $"{test.TestMethod.TestClass.Class.Name}.{test.TestMethod.Method.Name}",
            test.DisplayName,
            () => (test.TestMethod.Method as IReflectionMethodInfo)?.MethodInfo,
            () => Properties(test)));
    }

    public void Run(int[]? selection, Events events)
    {
        var listener = new Listener(positions, options.FailSkips, events);
        executor.RunTests(selection?.Select(test => cases[test]) ?? cases, listener, options);
        listener.Finished.Wait();
    }

    public void Warm()
    {
        const string assert = "Xunit.Assert, xunit.assert";
        FailurePath.Provoke(assert, "True", false);
        if (FailurePath.Provoke(assert, "Equal", "one", "other") is { } exception)
        {
            FailurePath.Provoke(
                "Xunit.Sdk.ExceptionUtility" + Execution, "ConvertExceptionToFailureInformation", exception);
        }
    }

    private static IEnumerable<(string, string)> Properties(ITestCase test) =>
    [
        ("FullyQualifiedName", $"{test.TestMethod.TestClass.Class.Name}.{test.TestMethod.Method.Name}"),
        ("DisplayName", test.DisplayName),
        .. test.Traits?.SelectMany(trait => trait.Value.Select(value => (trait.Key, value))) ?? [],
    ];

    private static IEnumerable<ITestCase> InUsualOrder(List<ITestCase> tests) => tests
        .GroupBy(test => test.TestMethod.TestClass.TestCollection).SelectMany(collection => collection)
        .GroupBy(test => test.TestMethod.TestClass.Class.Name)
        .SelectMany(type => type.OrderBy(test => test.UniqueID, StringComparer.Ordinal)
            .GroupBy(test => test.TestMethod.Method.Name))
        .SelectMany(method => method);

    private static object Create(string type, params object[] arguments) =>
        Activator.CreateInstance(Type.GetType(type + Execution, true)!, arguments)!;

    // xUnit orders collections by ids that it draws at random. Any order is valid, but every host must have the same.
    private void FixCollectionOrder()
    {
        var rank = 0;
        foreach (var collection in cases.Select(test => test.TestMethod.TestClass.TestCollection).Distinct().ToList())
        {
            if (collection.GetType().GetProperty(nameof(collection.UniqueID)) is { CanWrite: true } id)
            {
                id.SetValue(collection, new Guid(++rank, 0, 0, new byte[8]));
            }
        }
    }

    private sealed class Sink(Action<IMessageSinkMessage> receive) : IMessageSink
    {
        public bool OnMessage(IMessageSinkMessage message)
        {
            receive(message);
            return true;
        }
    }

    private sealed class NoSources : ISourceInformationProvider
    {
        public ISourceInformation? GetSourceInformation(ITestCase testCase) => null;

        public void Dispose()
        {
        }
    }
}
