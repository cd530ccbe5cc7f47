using Xunit;

namespace Shop.Tests;

public class OrdersTests
{
    private readonly int count = 10;

    [Fact] public void Constant() => Assert.True(Orders.Constant(10));
    [Fact] public void Static() => Assert.True(Orders.Static(10));
    [Fact] public void Initialized() => Assert.True(Orders.Initialized(10));
    [Fact] public void Constructed() => Assert.True(Orders.Constructed(10));
    [Fact] public void Enumerated() => Assert.True(Orders.Enumerated(10));
    [Fact] public void Annotated() => Assert.True(Orders.Annotated(10));
    [Fact] public void Plain() => Assert.True(Orders.Plain(10));
    [Fact] public void Lambda() => Assert.True(Orders.Lambda(10));
    [Fact] public void Optional() => Assert.True(Orders.Optional(10));
    [Fact] public void Tabled() => Assert.True(Orders.Tabled(10));
    [Fact] public void Embedded() => Assert.True(Orders.Embedded(10));
    [Fact] public void Iterator() => Assert.True(Orders.Iterator(10));
    [Fact] public void Awaited() => Assert.True(Orders.Awaited(10));
    [Fact] public void Virtual() => Assert.True(Orders.Virtual(10));
    [Fact] public void ByMethod() => Assert.True(Orders.ByMethod(10));
    [Fact] public void ByField() => Assert.True(Orders.ByField(10));
    [Fact] public void ByClass() => Assert.True(Orders.ByClass(10));
    [Fact] public void Folded() => Assert.False(Orders.Folded(5));
    [Fact] public void Overloaded() => Assert.True(Orders.Overloaded(10));

    [Fact] public void Copied() => Assert.True(Orders.Copied(10, Helpers.Read("copied.txt")));
    [Fact] public void Outside() => Assert.True(Orders.Outside(10, Helpers.Read("../../../../data/outside.txt")));
    [Fact] public void Asserted() => Assert.True(Orders.Asserted(10));
    [Fact] public void Fixed() => Assert.True(Orders.Fixed(count));
    [Fact] public void Added() => Assert.True(Orders.Added(11));
    [Fact] public void Called() => Assert.True(Orders.Called(11));
    [Fact] public void Caller() => Assert.True(Limits.Caller());
    [Fact] public void Detour() => Assert.False(Orders.Detour(10));
    [Fact] public void Twice() => Assert.Equal(9, Orders.Twice(2));

    [Theory]
    [InlineData(10)]
    public void Row(int row) => Assert.True(Orders.Row(row));

    public static TheoryData<int> Discoveries => [Limits.InDiscovery()];

    [Theory]
    [MemberData(nameof(Discoveries))]
    public void Discovered(int limit) => Assert.True(Orders.Discovered(10, limit));

    // No new test.
}
