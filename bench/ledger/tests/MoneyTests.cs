using Xunit;

namespace Ledger.Tests;

public class MoneyTests
{
    [Theory]
    [InlineData("1,234.50", 123450)]
    [InlineData("-3", -300)]
    [InlineData("(3.07)", -307)]
    public void Parses(string text, long cents) => Assert.Equal(cents, Money.Parse(text).Cents);

    [Theory]
    [InlineData("1.005")]
    [InlineData("(12")]
    [InlineData("ten")]
    public void RefusesOtherText(string text) => Assert.Throws<FormatException>(() => Money.Parse(text));

    [Theory]
    [InlineData(123450, "1,234.50")]
    [InlineData(-5, "(0.05)")]
    public void Formats(long cents, string text) => Assert.Equal(text, new Money(cents).Format());

    [Theory]
    [InlineData(100, new[] { 1, 1, 1 }, new long[] { 34, 33, 33 })]
    [InlineData(-100, new[] { 1, 1, 1 }, new long[] { -34, -33, -33 })]
    [InlineData(5, new[] { 3, 7 }, new long[] { 2, 3 })]
    public void SplitsWithoutLosingACent(long cents, int[] weights, long[] shares) =>
        Assert.Equal(shares, new Money(cents).Split(weights).Select(share => share.Cents));

    [Fact]
    public void RefusesANegativeWeight() => Assert.Throws<ArgumentException>(() => new Money(5).Split(2, -1));

    [Fact]
    public void RoundsHalvesToEven() => Assert.Equal(new Money(2), new Money(5).Times(0.5m));
}
