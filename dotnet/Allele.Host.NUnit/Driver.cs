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
    private ITestFilter? where;
    private bool isApplication;
    private bool warningsFail;

    public IReadOnlyList<Test> Discover()
    {
        assembly.ImitateUsualHost();
        isApplication = assembly.IsApplication();
        var settings = new Settings(assembly);
        where = settings.Where();
        warningsFail = settings.WarningsFail;
        runner = new NUnitTestAssemblyRunner(new DefaultTestAssemblyBuilder());
        var root = runner.Load(assembly.Load(), settings.ForRunner());
        if (root.RunState == RunState.NotRunnable && root.Properties.Get(PropertyNames.ProviderStackTrace) != null)
        {
            throw new InvalidOperationException(
                $"NUnit cannot load the tests: {root.Properties.Get(PropertyNames.SkipReason)}");
        }
        Collect(root);
        return cases.ConvertAll(test => new Test(
            $"{test.ClassName}.{test.MethodName}",
            test.FullName,
            () => test.Method?.MethodInfo,
            () => Properties(test)));
    }

    public void Run(int[]? selection, Events events)
    {
        // The adapter only logs a failed OneTimeTearDown. That fails a run of VSTest, but not an application.
        var listener = new Listener(positions, suitesCanFail: !isApplication, warningsFail, events);
        selection ??= where == null ? null : [.. Enumerable.Range(0, cases.Count)];
        runner.Run(listener, selection == null ? TestFilter.Empty : new Selection(cases, selection));
    }

    public void Warm()
    {
        // Not a real assertion, which would leave its failure in a context that later code could find.
        FailurePath.Provoke(() => new EqualConstraint("one").ApplyTo("other").WriteMessageTo(new TextMessageWriter()));
    }

    // A filter that matches a suite matches all of its tests. The name of the outermost is only the assembly's path.
    private static IEnumerable<(string, string)> Properties(ITest leaf)
    {
        for (var test = leaf; test != null; test = test.Parent)
        {
            if (test.Parent != null)
            {
                yield return ("FullyQualifiedName", test.FullName);
                yield return ("Name", test.Name);
            }
            foreach (var name in test.Properties.Keys)
            {
                foreach (var value in test.Properties[name])
                {
                    yield return (name, $"{value}");
                    if (name == PropertyNames.Category)
                    {
                        yield return ("TestCategory", $"{value}");
                    }
                }
            }
        }
    }

    private void Collect(ITest test)
    {
        if (!test.IsSuite && where?.Pass(test) != false)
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
