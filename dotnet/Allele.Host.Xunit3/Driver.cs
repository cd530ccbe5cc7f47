using System.Reflection;
using Xunit;
using Xunit.Runner.Common;
using Xunit.Runner.InProc.SystemConsole;
using Xunit.Sdk;
using Xunit.v3;

namespace Allele.Host.Xunit3;

/// <summary>xUnit v3, set up as its in-process runner would.</summary>
public sealed class Driver(TestAssembly assembly) : IDriver
{
    private readonly List<ITestCase> cases = [];
    private readonly Dictionary<string, int> positions = [];
    private TestAssemblyConfiguration configuration = null!;
    private ITestFramework framework = null!;
    private ITestFrameworkExecutor executor = null!;
    private ITestFrameworkExecutionOptions options = null!;
    private ITestPipelineStartup? pipeline;
    private bool pipelineStopped;

    public IReadOnlyList<Test> Discover()
    {
        assembly.BecomeEntryAssembly();
        var tests = assembly.Load();
        Order.FixTests(assembly);
        Configure(tests);
        pipeline = StartPipeline(tests);
        TestContext.SetForInitialization(null, false, false);
        framework = ExtensibilityPointFactory.GetTestFramework(tests);
        SharePipeline();

        var found = new List<ITestCase>();
        framework.GetDiscoverer(tests).Find(
            test =>
            {
                found.Add(test);
                return new(true);
            },
            TestFrameworkOptions.ForDiscovery(configuration)).AsTask().Wait();
        // Rows with the same id have the same arguments, and no message tells them apart.
        cases.AddRange(Order.Usual(found).Where(test => positions.TryAdd(test.UniqueID, positions.Count)));
        executor = framework.GetExecutor(tests);
        Order.FixCollections(executor);
        return cases.ConvertAll(test => new Test(
            $"{test.TestClassName}.{test.TestMethodName}",
            test.TestCaseDisplayName,
            () => (test as IXunitTestCase)?.TestMethod.Method,
            () => Properties(test)));
    }

    public void Run(int[]? selection, Events events)
    {
        try
        {
            if (pipelineStopped)
            {
                pipeline = StartPipeline(assembly.Load());
                SharePipeline();
            }
            var listener = new Listener(positions, configuration, events);
            var chosen = selection?.Select(test => cases[test]).ToList() ?? cases;
            executor.RunTestCases(chosen, listener, options).AsTask().Wait();
            // Stopping is the user's code too, and can fail the run.
            pipelineStopped = pipeline != null;
            pipeline?.StopAsync().AsTask().Wait();
        }
        catch (AggregateException exception)
        {
            events.Fail(Events.NoTest, exception.GetBaseException().Message);
        }
    }

    public void Warm()
    {
        const string assert = "Xunit.Assert, xunit.v3.assert";
        FailurePath.Provoke(assert, "True", false);
        if (FailurePath.Provoke(assert, "Fail", "warm") is { } exception)
        {
            ExceptionUtility.ExtractMetadata(exception);
        }
    }

    private static IEnumerable<(string, string)> Properties(ITestCase test) =>
    [
        ("FullyQualifiedName", $"{test.TestClassName}.{test.TestMethodName}"),
        ("DisplayName", test.TestCaseDisplayName),
        .. test.Traits.SelectMany(trait => trait.Value.Select(value => (trait.Key, value))),
    ];

    private static ITestPipelineStartup? StartPipeline(Assembly tests) =>
        ProjectAssemblyRunner.InvokePipelineStartup(tests, null).AsTask().Result;

    private void Configure(Assembly tests)
    {
        // It adds itself to the trace listeners, and turns a failed Debug.Assert into a failed test.
        var core = typeof(TestContext).Assembly;
        if (core.GetType("Xunit.Internal.TraceAssertOverrideListener") is { } listener)
        {
            Activator.CreateInstance(listener);
        }
        SerializationHelper.Instance.AddRegisteredSerializers(tests);

        configuration = new TestAssemblyConfiguration();
        ConfigReader_Json.Load(configuration, assembly.Path);
        // xunit.runner.json has no such key.
        if (Enum.TryParse<ExplicitOption>(RunSettings.Find(assembly)?.Value("xUnit", "Explicit"), true, out var choice))
        {
            configuration.ExplicitOption = choice;
        }
        configuration.PreEnumerateTheories ??= true;
        configuration.SynchronousMessageReporting = true;
        configuration.StopOnFail = false;
        options = TestFrameworkOptions.ForExecution(configuration);
        options.SetDisableParallelization(true);
    }

    private void SharePipeline()
    {
        if (pipeline != null)
        {
            framework.SetTestPipelineStartup(pipeline);
        }
    }
}
