using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

namespace Allele.Host.VSTest;

/// <summary>Reads a run as dotnet test does: a failed result or a logged error fails it.</summary>
internal sealed class Listener(Cases cases, Events events) : IFrameworkHandle
{
    public bool EnableShutdownAfterTestRun { get; set; }

    public void RecordStart(TestCase testCase) => events.Start(cases.Position(testCase));

    public void RecordResult(TestResult testResult)
    {
        var test = cases.Position(testResult.TestCase);
        if (testResult.Outcome == TestOutcome.Failed)
        {
            events.EndFailed(test, testResult.ErrorMessage);
        }
        else
        {
            events.End(test, skipped: testResult.Outcome != TestOutcome.Passed);
        }
    }

    public void SendMessage(TestMessageLevel testMessageLevel, string message)
    {
        if (testMessageLevel == TestMessageLevel.Error)
        {
            events.Fail(Events.NoTest, message);
        }
    }

    public void RecordEnd(TestCase testCase, TestOutcome outcome)
    {
    }

    public void RecordAttachments(IList<AttachmentSet> attachmentSets)
    {
    }

    public int LaunchProcessWithDebuggerAttached(
        string filePath, string? workingDirectory, string? arguments, IDictionary<string, string?>? environment) =>
        throw new NotSupportedException();
}
