using System.Diagnostics;

namespace Allele.Host;

/// <summary>Under VSTest a failed Debug.Assert throws, where it would otherwise end the process.</summary>
public sealed class DebugAsserts : DefaultTraceListener
{
    public static void MakeThrow()
    {
        Trace.Listeners.Remove("Default");
        Trace.Listeners.Add(new DebugAsserts());
    }

    public override void Fail(string? message, string? detailMessage) =>
        throw new DebugAssertException($"Debug.Assert failed: {message} {detailMessage}");

    private sealed class DebugAssertException(string message) : Exception(message);
}
