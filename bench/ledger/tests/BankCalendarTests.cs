using System.Globalization;
using Xunit;

namespace Ledger.Tests;

public class BankCalendarTests
{
    [Theory]
    [InlineData("1961-04-02")]
    [InlineData("2000-04-23")]
    [InlineData("2008-03-23")]
    [InlineData("2025-04-20")]
    public void FindsEaster(string easter) => Assert.Equal(Day(easter), BankCalendar.Easter(Day(easter).Year));

    [Theory]
    [InlineData("2025-04-17", true)]
    [InlineData("2025-04-18", false)]
    [InlineData("2025-04-21", false)]
    [InlineData("2025-06-07", false)]
    [InlineData("2025-12-26", false)]
    public void ClosesOnWeekendsAndHolidays(string day, bool open) => Assert.Equal(open, BankCalendar.IsOpen(Day(day)));

    [Theory]
    [InlineData("2025-04-17", 1, "2025-04-22")]
    [InlineData("2025-04-22", -2, "2025-04-16")]
    [InlineData("2025-04-19", 0, "2025-04-19")]
    public void CountsOpenDays(string day, int count, string end) =>
        Assert.Equal(Day(end), BankCalendar.AddOpenDays(Day(day), count));

    [Theory]
    [InlineData("2025-05-14", "2025-05-14")]
    [InlineData("2025-05-17", "2025-05-19")]
    [InlineData("2025-05-31", "2025-05-30")]
    public void SettlesWithinTheMonth(string day, string due) => Assert.Equal(Day(due), BankCalendar.Settle(Day(day)));

    private static DateOnly Day(string text) => DateOnly.Parse(text, CultureInfo.InvariantCulture);
}
