using System.Diagnostics;
using System.Runtime.CompilerServices;
using NUnit.Framework;

namespace Shop.Tests;

public class HousekeepingTests
{
    private static string Notes([CallerFilePath] string source = "") => Path.Combine(Path.GetDirectoryName(source)!, "notes.txt");

    [Test]
    public void ClearsTheCache()
    {
        var home = Environment.GetEnvironmentVariable("SHOP_HOME") ?? Directory.CreateTempSubdirectory().FullName;
        var cache = Directory.CreateDirectory(Path.Combine(home, "cache")).FullName;
        File.WriteAllText(Path.Combine(cache, "entry"), "");
        Housekeeping.ClearCache(home);
        Assert.That(Directory.Exists(cache), Is.False);
    }

    [Test]
    public void WritesADraft()
    {
        var draft = Path.GetTempFileName();
        File.WriteAllText(Housekeeping.Target(true, draft, Notes()), "draft");
        Assert.That(File.ReadAllText(draft), Is.EqualTo("draft"));
    }

    [Test]
    public void WritesADraftThroughAShell()
    {
        var draft = Path.GetTempFileName();
        var start = new ProcessStartInfo("/bin/sh", ["-c", "echo draft > \"$0\"", Housekeeping.ShellTarget(true, draft, Notes())]);
        start.Environment.Clear();
        Process.Start(start)!.WaitForExit();
        Assert.That(File.ReadAllText(draft), Does.StartWith("draft"));
    }

    [Test]
    public void WritesTheIndex() => File.WriteAllText(Path.ChangeExtension(Notes(), "index"), Housekeeping.Index(2));

    [Test]
    public void StartsTwoHelpers()
    {
        var helpers = new List<Process>();
        Assert.That(Housekeeping.StartHelpers(helpers), Is.EqualTo(2));
        helpers.ForEach(helper => helper.Kill());
    }
}
