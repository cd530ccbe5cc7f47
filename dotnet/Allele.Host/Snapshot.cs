using System.Runtime.InteropServices;

namespace Allele.Host;

/// <summary>Hands the process to the snapshot library.</summary>
internal static class Snapshot
{
    private static FreezeFunction? freeze;

    private delegate int FreezeFunction(int channel);

    /// <summary>Returns in a clone, in the thawed snapshot, or after a refusal. The library announces each.</summary>
    public static void Freeze(string library, Channel channel)
    {
        try
        {
            freeze ??= Marshal.GetDelegateForFunctionPointer<FreezeFunction>(
                NativeLibrary.GetExport(NativeLibrary.Load(library), "allele_freeze"));
        }
        catch (Exception exception)
            when (exception is DllNotFoundException or BadImageFormatException or EntryPointNotFoundException)
        {
            channel.Send("refused\t" + Channel.Field(exception.Message));
            return;
        }

        // Finalizers close the files that tests have dropped. A compact heap leaves a clone fewer pages to copy.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
        _ = freeze(Channel.Descriptor);
    }
}
