using Shop;
using Xunit;

public class PricesTests
{
    [Fact]
    public void Gross() => Assert.Equal(3, Prices.Gross(2));
}
