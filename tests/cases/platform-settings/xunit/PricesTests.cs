using Shop;
using Xunit;

public class PricesTests
{
    [Fact]
    public void Variable() => Assert.Equal("Salt", Environment.GetEnvironmentVariable("SHOP_NAME"));

    [Fact]
    public void Skips() => Assert.SkipUnless(Prices.Skipped(1) == 2, "failSkips makes this a failure");

    [Fact]
    public void Warns()
    {
        if (Prices.Warned(1) != 3)
        {
            TestContext.Current.AddWarning("failWarns makes this a failure");
        }
    }

    [Fact, Trait("Category", "Slow")]
    public void Slow() => Assert.Equal(6, Prices.SlowInXunit(1));
}
