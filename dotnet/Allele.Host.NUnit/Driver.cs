using NUnit.Framework.Api;
using NUnit.Framework.Constraints;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;

namespace Allele.Host.NUnit;

/// <summary>NUnit's own runner, without the engine and the adapter that usually stand before it.</summary>
public sealed class Driver(TestAssembly assembly) : IDriver
{
    private readonly List<ITest> cases = [];
    private readonly Dictionary<ITest, int> positions = new(ReferenceEqualityComparer.Instance);
    private NUnitTestAssemblyRunner runner = null!;
    private bool isApplication;

    public IReadOnlyList<Test> Discover()
    {
        assembly.ImitateUsualHost();
        isApplication = assembly.IsApplication();
        runner = new NUnitTestAssemblyRunner(new DefaultTestAssemblyBuilder());
        var root = runner.Load(assembly.Load(), new Dictionary<string, object>
        {
            ["NumberOfTestWorkers"] = 0,
            ["RunOnMainThread"] = true,
            ["SynchronousEvents"] = true,
            ["WorkDirectory"] = assembly.Folder,
            // [Random] must make the same rows in every host.
            ["RandomSeed"] = 1,
        });
        if (root.RunState == RunState.NotRunnable && root.Properties.Get(PropertyNames.ProviderStackTrace) != null)
        {
            throw new InvalidOperationException(
                $"NUnit cannot load the tests: {root.Properties.Get(PropertyNames.SkipReason)}");
        }
        Collect(root);
        return cases.ConvertAll(test =>
            new Test($"{test.ClassName}.{test.MethodName}", test.FullName, () => test.Method?.MethodInfo));
    }

    public void Run(int[]? selection, Events events)
    {
        // The adapter only logs a failed OneTimeTearDown. That fails a run of VSTest, but not an application.
        var listener = new Listener(positions, suitesCanFail: !isApplication, events);
        runner.Run(listener, selection == null ? TestFilter.Empty : new Selection(cases, selection));
    }

    public void Warm()
    {
        // Not a real assertion, which would leave its failure in a context that later code could find.
        FailurePath.Provoke(() => new EqualConstraint("one").ApplyTo("other").WriteMessageTo(new TextMessageWriter()));
    }

    private void Collect(ITest test)
    {
        if (!test.IsSuite)
        {
            positions[test] = cases.Count;
            cases.Add(test);
        }
        foreach (var child in test.Tests)
        {
            Collect(child);
        }
    }
}
