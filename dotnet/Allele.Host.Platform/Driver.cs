using Microsoft.Testing.Platform.Extensions.Messages;
using Microsoft.Testing.Platform.Requests;

namespace Allele.Host.Platform;

/// <summary>Any Microsoft.Testing.Platform application.</summary>
public sealed class Driver(TestAssembly assembly) : IDriver
{
    private readonly Dictionary<string, int> positions = [];
    private List<Case> cases = null!;
    private Application application = null!;

    public IReadOnlyList<Test> Discover()
    {
        assembly.BecomeEntryAssembly();
        application = Application.Start(assembly.Load(), Settings.Apply(assembly));

        var found = new List<Case>();
        var request = new DiscoverTestExecutionRequest(application.Session, application.Everything);
        var session = application.ServeAsync(request, (update, _) => found.Add(new Case(update.TestNode, assembly)));
        if (session.Result is { } error)
        {
            throw new InvalidOperationException(error);
        }

        // TUnit discovers in parallel, and numbers its ids. Ids that are hashes may depend on the worker's folder.
        cases = [.. found
            .OrderBy(test => test.Method, StringComparer.Ordinal)
            .ThenBy(test => Guid.TryParse(test.Uid.Value, out _) ? "" : test.Uid.Value, StringComparer.Ordinal)
            .Where(test => positions.TryAdd(test.Uid.Value, positions.Count))];
        return cases.ConvertAll(test => new Test(test.Method, test.Name, () => test.Source, test.Properties));
    }

    public void Run(int[]? selection, Events events)
    {
        var uids = new List<TestNodeUid>();
        foreach (var test in selection ?? Enumerable.Range(0, cases.Count))
        {
            if (cases[test].IsExplicit)
            {
                events.End(test, skipped: true);
            }
            else
            {
                uids.Add(cases[test].Uid);
            }
        }
        if (uids.Count == 0)
        {
            return;
        }

        var filter = selection == null ? application.Everything : new TestNodeUidListFilter([.. uids]);
        var request = new RunTestExecutionRequest(application.Session, filter);
        try
        {
            if (application.ServeAsync(request, (update, state) => Report(update, state, events)).Result is { } error)
            {
                events.Fail(Events.NoTest, error);
            }
        }
        catch (AggregateException exception)
        {
            events.Fail(Events.NoTest, exception.GetBaseException().Message);
        }
    }

    private void Report(TestNodeUpdateMessage update, TestNodeStateProperty state, Events events)
    {
        // A row that is made during the run belongs to the listed test that made it.
        var test = positions.TryGetValue(update.TestNode.Uid.Value, out var position)
            || positions.TryGetValue(update.ParentTestNodeUid?.Value ?? "", out position) ? position : Events.NoTest;
        switch (state)
        {
            case DiscoveredTestNodeStateProperty:
                break;
            case InProgressTestNodeStateProperty:
                events.Start(test);
                break;
            case PassedTestNodeStateProperty or SkippedTestNodeStateProperty:
                events.End(test, skipped: state is SkippedTestNodeStateProperty);
                break;
            default:
                // Failed, error, timed out or cancelled.
                var exception = (state as FailedTestNodeStateProperty)?.Exception
                    ?? (state as ErrorTestNodeStateProperty)?.Exception;
                events.EndFailed(test, state.Explanation ?? exception?.Message ?? state.GetType().Name);
                break;
        }
    }
}
