using Xunit;

namespace Ledger.Tests;

public class LoanTests
{
    private static readonly DateOnly Start = new(2025, 1, 15);

    [Theory]
    [InlineData(120_000, 0, 12, 10_000)]
    [InlineData(100_000, 12, 12, 8_885)]
    [InlineData(20_000_000, 6, 360, 119_910)]
    public void WorksOutThePayment(long cents, int percent, int months, long payment) =>
        Assert.Equal(payment, new Loan(new Money(cents), percent / 100m, months).Payment().Cents);

    [Fact]
    public void EndsWithNothingLeft()
    {
        var schedule = new Loan(new Money(100_000), 0.12m, 12).Schedule(Start).ToList();
        Assert.Equal(12, schedule.Count);
        Assert.Equal(0, schedule[^1].Left.Cents);
    }

    [Fact]
    public void ChargesInterestFirst() =>
        Assert.Equal(
            new Instalment(new DateOnly(2025, 2, 17), new Money(1_000), new Money(7_885), new Money(92_115)),
            new Loan(new Money(100_000), 0.12m, 12).Schedule(Start).First());
}
