using NUnit.Framework.Interfaces;

namespace Allele.Host.NUnit;

/// <summary>Reads results as NUnit's adapter does: by default, warnings and inconclusive tests pass.</summary>
internal sealed class Listener(Dictionary<ITest, int> positions, bool suitesCanFail, bool warningsFail, Events events)
    : ITestListener
{
    public void TestStarted(ITest test) => events.Start(Position(test));

    public void TestFinished(ITestResult result)
    {
        var state = result.ResultState;
        if (state.Status != TestStatus.Failed && !(warningsFail && state.Status == TestStatus.Warning))
        {
            events.End(Position(result.Test), skipped: state.Status is TestStatus.Skipped or TestStatus.Inconclusive);
        }
        else if (!result.Test.IsSuite || (suitesCanFail && state.Site is FailureSite.SetUp or FailureSite.TearDown))
        {
            events.EndFailed(Position(result.Test), result.Message);
        }
    }

    public void TestOutput(TestOutput output)
    {
    }

    public void SendMessage(TestMessage message)
    {
    }

    private int Position(ITest test) => positions.TryGetValue(test, out var position) ? position : Events.NoTest;
}
