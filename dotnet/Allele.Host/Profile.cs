using System.Runtime;
using System.Runtime.Loader;

namespace Allele.Host;

/// <summary>
/// Records and plays the runtime's multicore JIT profiles. The runtime has one call for both: it writes the profile
/// in progress, plays the named file if there is one, and starts to record over it.
/// One profile holds 16,384 methods, so a record is a series of them, each after its length.
/// </summary>
internal sealed class Profile
{
    // Precompiled methods take room in a profile too, but nothing counts them.
    private const int CompiledMethodsPerPart = 2000;

    // The runtime hands out played code only while it is recording, so it is left recording to where it cannot write.
    private const string Nowhere = "/dev/null/profile";
    private const string Threads = "/proc/self/task";

    // The runtime gives up on playback after this long.
    private const int LongestPlayMilliseconds = 60_000;

    private string? recordPath;
    private int parts;
    private long compiledBeforePart;

    public void Record(string path)
    {
        RefuseWhileRecording();
        recordPath = Path.GetFullPath(path);
        parts = 0;
        StartPart();
    }

    /// <summary>Moves on to the next part of a record before this one can overflow.</summary>
    public void Rotate()
    {
        if (recordPath != null && JitInfo.GetCompiledMethodCount() - compiledBeforePart > CompiledMethodsPerPart)
        {
            StartPart();
        }
    }

    public void Save()
    {
        var path = recordPath ?? throw new InvalidOperationException("record must come first");
        recordPath = null;
        Switch(Nowhere);
        var draft = PartPath(path, parts);
        using (var writer = new BinaryWriter(File.Create(draft)))
        {
            // The runtime writes no file for a part without methods.
            foreach (var part in Enumerable.Range(0, parts).Select(part => PartPath(path, part)).Where(File.Exists))
            {
                var bytes = File.ReadAllBytes(part);
                writer.Write(bytes.Length);
                writer.Write(bytes);
                File.Delete(part);
            }
        }
        File.Move(draft, path, overwrite: true);
    }

    public void Play(string path)
    {
        RefuseWhileRecording();
        using var reader = new BinaryReader(new MemoryStream(File.ReadAllBytes(path)));
        var folder = Directory.CreateTempSubdirectory("allele-play-");
        try
        {
            while (reader.BaseStream.Position < reader.BaseStream.Length)
            {
                var copy = Path.Combine(folder.FullName, reader.BaseStream.Position + ".profile");
                File.WriteAllBytes(copy, reader.ReadBytes(reader.ReadInt32()));
                PlayPart(copy);
            }
        }
        finally
        {
            Switch(Nowhere);
            folder.Delete(recursive: true);
        }
    }

    private static void PlayPart(string path)
    {
        var before = Directory.GetDirectories(Threads);
        var deadline = Environment.TickCount64 + LongestPlayMilliseconds;
        var unnamed = NameOf("/proc/thread-self");
        Switch(path);
        // Nothing announces the end of playback but the end of its thread, the only one the runtime leaves unnamed.
        foreach (var thread in Directory.GetDirectories(Threads).Except(before))
        {
            while (NameOf(thread) == unnamed && Environment.TickCount64 < deadline)
            {
                Thread.Sleep(1);
            }
        }
    }

    private static string? NameOf(string thread)
    {
        try
        {
            return File.ReadAllText(thread + "/comm");
        }
        catch (IOException)
        {
            return null;
        }
    }

    private static string PartPath(string path, int part) => $"{path}.{part}.part";

    private static void Switch(string path)
    {
        AssemblyLoadContext.Default.SetProfileOptimizationRoot("");
        AssemblyLoadContext.Default.StartProfileOptimization(path);
    }

    private void StartPart()
    {
        var path = PartPath(recordPath!, parts++);
        File.Delete(path);
        compiledBeforePart = JitInfo.GetCompiledMethodCount();
        Switch(path);
    }

    private void RefuseWhileRecording()
    {
        if (recordPath != null)
        {
            throw new InvalidOperationException("save must come first");
        }
    }
}
