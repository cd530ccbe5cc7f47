using NUnit.Framework;
using Shop;

public class PricesTests
{
    [Test]
    public void Parameter() => Assert.That(TestContext.Parameters["price"], Is.EqualTo("7"));

    [Test]
    public void Warns() => Warn.If(Prices.Warned(1) != 3);

    [TestCase(1)]
    public void Broken(int price) => Assert.That(Prices.FilteredOut(price), Is.Zero);
}

[Category("Slow")]
public class MoreTests
{
    [TestCase(1)]
    public void Adds(int price) => Assert.That(Prices.SlowInNUnit(price), Is.EqualTo(7));
}
