using NUnit.Framework;

namespace Shop.Tests;

public class CounterTests
{
    [Test]
    public void FailsNowAndThen()
    {
        Assert.That(Prices.Total(3, 4), Is.EqualTo(12));
        Assert.That(Prices.IsBulk(20));
        if (Environment.GetEnvironmentVariable("SHOP_COUNTER") is { } counter)
        {
            using var file = new FileStream(counter, FileMode.Append, FileAccess.Write, FileShare.ReadWrite);
            file.WriteByte(0);
            Assert.That(file.Position % 2, Is.Not.Zero);
        }
    }
}
