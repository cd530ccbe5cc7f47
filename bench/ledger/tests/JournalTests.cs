using Xunit;

namespace Ledger.Tests;

public class JournalTests
{
    private readonly Journal journal = new();

    public JournalTests() =>
        journal.Import(
        [
            "date,from,to,amount",
            "2025-01-31,income,bank,\"2,000.00\"",
            "",
            "2025-02-01,bank,expenses:rent,800",
            "2025-02-03,bank,expenses:food,42.50",
        ]);

    [Theory]
    [InlineData("bank", 115_750)]
    [InlineData("income", -200_000)]
    [InlineData("expenses", 84_250)]
    [InlineData("exp", 0)]
    public void SumsAnAccountAndThoseWithin(string account, long cents) =>
        Assert.Equal(cents, journal.Balance(account).Cents);

    [Fact]
    public void SumsUpToADay() => Assert.Equal(120_000, journal.Balance("bank", new DateOnly(2025, 2, 1)).Cents);

    [Fact]
    public void ListsTheLargestFirst() =>
        Assert.Equal(["bank", "expenses:rent"], journal.Largest(2).Select(transfer => transfer.To));

    [Theory]
    [InlineData("bank", 5)]
    [InlineData("cash", -5)]
    public void RefusesAPointlessTransfer(string to, long cents) =>
        Assert.Throws<ArgumentException>(() => journal.Post(new Transfer(default, "bank", to, new Money(cents))));

    [Fact]
    public void RefusesAClosedPeriod()
    {
        journal.ClosedUntil = new DateOnly(2025, 1, 31);
        var late = new Transfer(new DateOnly(2025, 1, 2), "bank", "cash", new Money(5));
        Assert.Throws<InvalidOperationException>(() => journal.Post(late));
    }
}
