// The test host: see docs/host-protocol.md.
using System.Runtime.Loader;

namespace Allele.Host;

internal static class Program
{
    private static int Main(string[] args)
    {
        if (args is not [var driverName, var testPath, var snapshotLibrary, .. { Length: <= 1 } original])
        {
            Console.Error.WriteLine("usage: Allele.Host.dll DRIVER TEST_ASSEMBLY SNAPSHOT_LIBRARY [ORIGINAL]");
            return 2;
        }

        var channel = new Channel();
        var originalPath = original is [var path] ? path : Path.GetFileName(testPath);
        var tests = new TestAssembly(Path.GetFullPath(testPath), originalPath);
        AssemblyLoadContext.Default.Resolving += (_, name) => tests.LoadNeighbour(name);
        channel.Send($"ready\t{Environment.ProcessId}");
        new Session(channel, driverName, tests, snapshotLibrary).Serve();
        return 0;
    }
}
