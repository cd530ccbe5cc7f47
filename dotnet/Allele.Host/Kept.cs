namespace Allele.Host;

/// <summary>The tests that a filter has left. allele numbers only these, while the driver numbers all.</summary>
internal sealed class Kept(int[] positions)
{
    /// <summary>Null stands for all that were kept.</summary>
    public int[] ToDriver(int[]? selection) =>
        selection == null ? positions : Array.ConvertAll(selection, test => positions[test]);

    public int FromDriver(int test) => Math.Max(Array.BinarySearch(positions, test), Events.NoTest);
}
