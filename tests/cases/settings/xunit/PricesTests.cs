using System.Globalization;
using Shop;
using Xunit;

public class PricesTests
{
    [Fact]
    public void Variable() => Assert.Equal("Salt & Pepper", Environment.GetEnvironmentVariable("SHOP_NAME"));

    [Fact]
    public void RuntimeOption() => Assert.Equal("north", AppContext.GetData("Shop.Region"));

    [Fact]
    public void StrongName() => Assert.Equal(GetType().Assembly.GetName().GetPublicKeyToken(), typeof(Prices).Assembly.GetName().GetPublicKeyToken());

    [Fact]
    public void Internal() => Assert.Equal(9, Prices.Hidden(1));

    [Fact]
    public void Satellite() => Assert.Equal("Hallo", Prices.Greeting(new CultureInfo("de")));

    [Fact]
    public void Native() => Assert.Equal(3, Prices.DatabaseVersion());

    [Fact]
    public void Dear() => Assert.True(Prices.IsDear(20));

    [Fact, Trait("Category", "Slow")]
    public void Slow() => Assert.Equal(6, Prices.SlowInXunit(1));

    [Fact]
    public void Broken() => Assert.Equal(0, Prices.FilteredOut(1));

    [Fact, Trait("Needs", "Network")]
    public void Online() => Assert.Fail("The project's filter leaves this out.");

    [Fact]
    public void Unnamed() => Assert.Fail("The filter knows this name only through MethodDisplay.");
}
