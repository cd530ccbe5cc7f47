// Becomes the native program, so that signals, the terminal and the exit code need no go-between.
using System.Runtime.InteropServices;

var platform = "linux-" + RuntimeInformation.OSArchitecture.ToString().ToLowerInvariant();
var program = Path.GetFullPath(Path.Combine(AppContext.BaseDirectory, "../../net10.0", platform, "allele"));
if (!OperatingSystem.IsLinux() || !File.Exists(program))
{
    Console.Error.WriteLine($"error: This package has no allele for {RuntimeInformation.RuntimeIdentifier}. On Linux, build it from source.");
    return 1;
}

// The runtime deletes these when it exits, which it now never does.
foreach (var name in new[] { "clr-debug-pipe", "dotnet-diagnostic" })
{
    try
    {
        Array.ForEach(Directory.GetFiles(Path.GetTempPath(), $"{name}-{Environment.ProcessId}-*"), File.Delete);
    }
    catch (Exception problem) when (problem is IOException or UnauthorizedAccessException)
    {
        // They are empty, and do no harm.
    }
}

execv(program, [program, .. args, null]);
Console.Error.WriteLine($"error: Cannot start {program}: {Marshal.GetLastPInvokeErrorMessage()}. It must be executable, on a system with glibc.");
return 1;

[DllImport("libc", SetLastError = true)]
static extern void execv(string path, string?[] arguments);
