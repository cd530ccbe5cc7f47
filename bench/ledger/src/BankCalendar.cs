namespace Ledger;

/// <summary>The days on which payments settle.</summary>
public static class BankCalendar
{
    /// <summary>The anonymous Gregorian algorithm, with its customary letters.</summary>
    public static DateOnly Easter(int year)
    {
        int a = year % 19, b = year / 100, c = year % 100;
        var g = (8 * b + 13) / 25;
        var h = (19 * a + b - b / 4 - g + 15) % 30;
        var l = (32 + 2 * (b % 4) + 2 * (c / 4) - h - c % 4) % 7;
        var m = (a + 11 * h + 19 * l) / 433;
        return new DateOnly(year, 3, 22).AddDays(h + l - 7 * m);
    }

    public static bool IsOpen(DateOnly day)
    {
        if (day.DayOfWeek is DayOfWeek.Saturday or DayOfWeek.Sunday)
        {
            return false;
        }

        var afterEaster = day.DayNumber - Easter(day.Year).DayNumber;
        return afterEaster != -2 && afterEaster != 1 && (day.Month, day.Day) is not ((1, 1) or (5, 1) or (12, 25 or 26));
    }

    public static DateOnly AddOpenDays(DateOnly day, int count)
    {
        var step = count < 0 ? -1 : 1;
        while (count != 0)
        {
            day = day.AddDays(step);
            if (IsOpen(day))
            {
                count -= step;
            }
        }

        return day;
    }

    /// <summary>The next open day, unless that lies in another month; then the one before.</summary>
    public static DateOnly Settle(DateOnly day)
    {
        var next = IsOpen(day) ? day : AddOpenDays(day, 1);
        return next.Month == day.Month ? next : AddOpenDays(day, -1);
    }
}
