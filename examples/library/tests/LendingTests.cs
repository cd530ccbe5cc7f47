using Xunit;

namespace Library.Tests;

// These tests pass, and run all but one line of Lending. The comments say what allele finds that they miss.
public class LendingTests
{
    private static readonly Member Adult = new(BooksOut: 0, Debt: 0);
    private static readonly DateOnly Due = new(2025, 3, 1);

    // No row stands on the limit itself, five books.
    [Theory]
    [InlineData(2, 0, true)]
    [InlineData(8, 0, false)]
    [InlineData(2, 3, false)]
    public void LendsToMembersInGoodStanding(int booksOut, int debt, bool expected) =>
        Assert.Equal(expected, Lending.MayBorrow(new Member(booksOut, debt)));

    [Theory]
    [InlineData(-3, 0)]
    [InlineData(8, 2)]
    [InlineData(100, 10)]
    public void FinesByTheDayUpToALimit(int daysLate, int expected) =>
        Assert.Equal(expected, Lending.Fine(Adult, Due, Due.AddDays(daysLate)));

    // Half of nothing is nothing, so any discount would pass.
    [Fact]
    public void HalvesTheFineOfAChild() => Assert.Equal(0, Lending.Fine(Adult with { IsChild = true }, Due, Due));

    [Fact]
    public void RenewsByWeeks() => Assert.Equal(new DateOnly(2025, 3, 15), Lending.Renew(Due, 2));

    // The title is in both messages, so the wrong one would pass.
    [Theory]
    [InlineData(0)]
    [InlineData(3)]
    public void RemindsOfTheTitle(int daysLeft) => Assert.Contains("Emma", Lending.Reminder("Emma", daysLeft));
}
