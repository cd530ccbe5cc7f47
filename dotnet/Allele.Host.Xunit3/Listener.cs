using Xunit.Runner.Common;
using Xunit.Sdk;

namespace Allele.Host.Xunit3;

/// <summary>Follows test cases rather than tests, so that a theory's data source counts as part of it.</summary>
internal sealed class Listener(
    Dictionary<string, int> positions, TestAssemblyConfiguration configuration, Events events) : IMessageSink
{
    private bool anyPassed;

    public bool OnMessage(IMessageSinkMessage message)
    {
        switch (message)
        {
            case ITestCaseStarting:
                anyPassed = false;
                events.Start(Position(message));
                break;
            case ITestPassed { Warnings: [var warning, ..] } when configuration.FailTestsWithWarningsOrDefault:
                events.Fail(Position(message), "Warned, and failWarns is set: " + warning);
                break;
            case ITestPassed:
                anyPassed = true;
                break;
            case ITestSkipped skipped when configuration.FailSkipsOrDefault:
                events.Fail(Position(message), "Skipped, and failSkips is set: " + skipped.Reason);
                break;
            case IErrorMetadata failure:
                // A failed test, a failed clean-up at any level, or a fault in xUnit itself.
                var reason = $"{failure.ExceptionTypes.FirstOrDefault()}: {failure.Messages.FirstOrDefault()}";
                events.Fail(Position(message), reason);
                break;
            case ITestCaseFinished:
                events.End(Position(message), skipped: !anyPassed);
                break;
        }
        return true;
    }

    private int Position(IMessageSinkMessage message) =>
        message is ITestCaseMessage test && positions.TryGetValue(test.TestCaseUniqueID, out var position)
            ? position
            : Events.NoTest;
}
