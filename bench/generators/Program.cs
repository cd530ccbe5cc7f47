// Times the same tests on Allele.Generators.Testing and on Microsoft.CodeAnalysis.Testing, and prints a Markdown table.
// The contenders take turns, so that load on the machine and the state of the JIT affect them alike.
using System.Diagnostics;
using Generators.Bench;
using Microsoft.CodeAnalysis;

const int Rounds = 200;

Console.WriteLine($"Roslyn {typeof(Compilation).Assembly.GetName().Version}, .NET {Environment.Version}, "
    + $"{Environment.ProcessorCount} cores. Median milliseconds of {Rounds} tests after the first.\n");
Console.WriteLine("| Test | allele | Microsoft | Ratio | Microsoft, lean | Ratio |");
Console.WriteLine("|---|---|---|---|---|---|");
foreach (Scenario scenario in Scenario.All)
{
    Func<int, Task>[] contenders =
        [scenario.Ours, number => scenario.Theirs(number, false), number => scenario.Theirs(number, true)];
    List<double>[] times = [.. contenders.Select(_ => new List<double>())];
    for (int round = 0; round <= Rounds; round++)
    {
        for (int turn = 0; turn < contenders.Length; turn++)
        {
            int index = (round + turn) % contenders.Length;
            long start = Stopwatch.GetTimestamp();
            await contenders[index](round);
            times[index].Add(Stopwatch.GetElapsedTime(start).TotalMilliseconds);
        }
    }
    double[] medians = [.. times.Select(all => all.Skip(1).Order().ElementAt(Rounds / 2))];
    IEnumerable<string> theirs = medians.Skip(1).Select(median => $"{median:F1} | {medians[0] / median:F2}");
    Console.WriteLine($"| {scenario.Name} | {medians[0]:F1} | {string.Join(" | ", theirs)} |");
}
