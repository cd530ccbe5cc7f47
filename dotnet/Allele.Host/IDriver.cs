using System.Reflection;

namespace Allele.Host;

/// <summary>
/// One test framework. Allele.Host.NAME.dll holds Allele.Host.NAME.Driver, whose constructor takes a
/// <see cref="TestAssembly"/> and runs no code of the user's.
/// </summary>
public interface IDriver
{
    /// <summary>Lists the tests. Called once, before the snapshot: set-up left to Run is paid per mutant.</summary>
    IReadOnlyList<Test> Discover();

    /// <summary>Runs tests one at a time, and tells <paramref name="events"/> on the thread that runs them.</summary>
    /// <param name="selection">Distinct positions in the list, ascending; null for the whole suite.</param>
    void Run(int[]? selection, Events events);

    /// <summary>Exercises the framework's handling of a failure, without running the user's code.</summary>
    void Warm()
    {
    }
}

/// <param name="Method">The class and method, shared by the rows of one method.</param>
/// <param name="Source">Finds the method, if anyone asks where it is.</param>
/// <param name="Properties">What the framework's VSTest adapter lets a filter ask about. A name may repeat.</param>
public sealed record Test(
    string Method, string Name, Func<MethodInfo?> Source, Func<IEnumerable<(string Name, string Value)>> Properties);
