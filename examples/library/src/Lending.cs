namespace Library;

public sealed record Member(int BooksOut, decimal Debt, bool IsChild = false);

/// <summary>The rules of a lending library.</summary>
public static class Lending
{
    public const int MostBooks = 5;
    public const decimal DailyFine = 0.25m;
    public const decimal HighestFine = 10m;

    public static bool MayBorrow(Member member) => member.BooksOut < MostBooks && member.Debt == 0;

    public static decimal Fine(Member member, DateOnly due, DateOnly returned)
    {
        var daysLate = Math.Max(0, returned.DayNumber - due.DayNumber);
        var fine = Math.Min(daysLate * DailyFine, HighestFine);
        return member.IsChild ? fine / 2 : fine;
    }

    public static DateOnly Renew(DateOnly due, int weeks) => due.AddDays(weeks * 7);

    public static string Reminder(string title, int daysLeft) =>
        daysLeft == 0 ? $"{title} is due today." : $"{title} is due in {daysLeft} days.";

    public static bool IsFull(int books, int shelves) => books == shelves * 40;
}
