using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Shop;

// Each of these gives 10 or 5. None is mutated, so that a run stays short.
[ExcludeFromCodeCoverage]
public class Limits : Defaults
{
    public const int Constant = 10;
    public const int High = 9, Low = 1;
    public static readonly int Static = 10;
    private static readonly int[] Table = { 1, 2, 3, 10 };

    public readonly int Initialized = 10;
    public readonly int Constructed;

    public Limits() => Constructed = 10;

    public enum Size { Large = 10 }

    [Limit(10)]
    public static int Annotated => typeof(Limits).GetProperty(nameof(Annotated))!.GetCustomAttribute<LimitAttribute>()!.Value;

    public static int Plain() => 10;

    public static int Lambda() => new[] { 0 }.Select(_ => 10).Single();

    public static int Optional(int limit = 10) => limit;

    public static int Tabled() => Table[3];

    public static int Embedded() => int.Parse(new StreamReader(typeof(Limits).Assembly.GetManifestResourceStream("embedded.txt")!).ReadToEnd());

    public static IEnumerable<int> Iterator() { yield return 10; }

    public static async Task<int> Awaited() => await Task.FromResult(10);

    public static bool OnlyUnderMutant() => false;

    public static int InDiscovery() => 10;

    public static bool Caller() => true;

    public static int ByMethod() => typeof(Limits).GetMethod("Spare") == null ? 10 : 5;

    public static int ByField() => typeof(Limits).GetField("spare", BindingFlags.NonPublic | BindingFlags.Instance) == null ? 10 : 5;

    public static int ByClass() => Type.GetType("Shop.Plugin") == null ? 10 : 5;

    public static int[] Pair() => [10, 20];

    // No override.
    // No method.
    // No field.
}

// No class.

internal static class Arrays
{
    public static int Second(this int[] all) => all[1];

    // No overload.
}

[ExcludeFromCodeCoverage]
public class Defaults
{
    public virtual int Virtual() => 10;
}

public sealed class LimitAttribute(int value) : Attribute
{
    public int Value => value;
}
