using Shop;
using Xunit;

public class OrdersTests
{
    [Fact]
    public void Small() => Assert.False(Orders.IsLarge(10));

    // Extra was compiled against the other build of Core, which lacks this.
    [Fact]
    public void Modern() => Assert.Equal(6, Prices.Modern(2));
}
