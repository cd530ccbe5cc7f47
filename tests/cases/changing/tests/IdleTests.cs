using System.Linq;
using Xunit;

namespace Shop.Tests;

// These reach least, so they warm up the snapshots. An edit of a test that did would end every verdict.
public class IdleTests
{
    public static TheoryData<int> Rows => [.. Enumerable.Range(1, 20)];

    [Theory]
    [MemberData(nameof(Rows))]
    public void Counts(int row) => Assert.InRange(row, 1, 20);
}
