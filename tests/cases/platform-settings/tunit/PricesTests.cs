using Shop;

public class PricesTests
{
    [Test]
    public async Task Variable() => await Assert.That(Environment.GetEnvironmentVariable("SHOP_NAME")).IsEqualTo("Pepper");

    [Test]
    public async Task Dear() => await Assert.That(Prices.IsDear(20)).IsTrue();

    [Test, Category("Slow")]
    public async Task Slow() => await Assert.That(Prices.SlowInTUnit(1)).IsEqualTo(7);
}
