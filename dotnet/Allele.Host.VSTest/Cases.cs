using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

namespace Allele.Host.VSTest;

/// <summary>What the adapters discover.</summary>
internal sealed class Cases : ITestCaseDiscoverySink, IMessageLogger
{
    private readonly Dictionary<TestCase, int> byObject = new(ReferenceEqualityComparer.Instance);
    private readonly Dictionary<Guid, int> byId = [];

    public List<TestCase> All { get; } = [];

    /// <summary>The first error that an adapter logged. One is enough to make dotnet test fail.</summary>
    public string? Error { get; private set; }

    /// <summary>Rows may share an id, so that is the second choice, for adapters that report copies.</summary>
    public int Position(TestCase test) =>
        byObject.TryGetValue(test, out var position) || byId.TryGetValue(test.Id, out position)
            ? position
            : Events.NoTest;

    public void SendTestCase(TestCase discoveredTest)
    {
        byObject[discoveredTest] = All.Count;
        byId.TryAdd(discoveredTest.Id, All.Count);
        All.Add(discoveredTest);
    }

    public void SendMessage(TestMessageLevel testMessageLevel, string message)
    {
        if (testMessageLevel == TestMessageLevel.Error)
        {
            Error ??= message;
        }
    }
}
