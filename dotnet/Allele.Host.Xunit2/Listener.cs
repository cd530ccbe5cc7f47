using Xunit.Abstractions;

namespace Allele.Host.Xunit2;

/// <summary>Follows test cases rather than tests, so that a theory's data source counts as part of it.</summary>
internal sealed class Listener(Dictionary<string, int> positions, bool failSkips, Events events) : IMessageSink
{
    private bool anyPassed;

    public ManualResetEventSlim Finished { get; } = new(false, spinCount: 0);

    public bool OnMessage(IMessageSinkMessage message)
    {
        switch (message)
        {
            case ITestCaseStarting:
                anyPassed = false;
                events.Start(Position(message));
                break;
            case ITestPassed:
                anyPassed = true;
                break;
            case ITestSkipped skipped when failSkips:
                events.Fail(Position(message), "Skipped, and failSkips is set: " + skipped.Reason);
                break;
            case IFailureInformation failure:
                // A failed test, a failed clean-up at any level, or a fault in xUnit itself.
                var reason = $"{failure.ExceptionTypes.FirstOrDefault()}: {failure.Messages.FirstOrDefault()}";
                events.Fail(Position(message), reason);
                break;
            case ITestCaseFinished:
                events.End(Position(message), skipped: !anyPassed);
                break;
            case ITestAssemblyFinished:
                Finished.Set();
                break;
        }
        return true;
    }

    private int Position(IMessageSinkMessage message) =>
        message is ITestCaseMessage { TestCase: { } test } && positions.TryGetValue(test.UniqueID, out var position)
            ? position
            : Events.NoTest;
}
