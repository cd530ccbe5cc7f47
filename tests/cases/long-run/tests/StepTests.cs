using System.Diagnostics;
using NUnit.Framework;

namespace Shop.Tests;

public class StepTests
{
    [Test]
    public void Multiplies()
    {
        using var child = Process.Start("sleep", "600")!;
        child.WaitForExit(60);
        child.Kill();
        File.WriteAllText(Path.GetTempFileName(), "draft");
        int[] results = [Steps.By2(10), Steps.By3(10), Steps.By4(10), Steps.By5(10), Steps.By6(10)];
        Assert.That(results, Is.EqualTo(new[] { 21, 31, 41, 51, 61 }));
    }
}
