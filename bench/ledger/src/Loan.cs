namespace Ledger;

public sealed record Instalment(DateOnly Due, Money Interest, Money Repaid, Money Left);

/// <summary>A loan that is paid off in equal monthly amounts.</summary>
public sealed class Loan(Money principal, decimal yearlyRate, int months)
{
    private decimal MonthlyRate => yearlyRate / 12;

    public Money Payment()
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(months);
        if (yearlyRate == 0)
        {
            return principal.Times(1m / months);
        }

        var growth = 1m;
        for (var month = 0; month < months; month++)
        {
            growth *= 1 + MonthlyRate;
        }

        return principal.Times(MonthlyRate * growth / (growth - 1));
    }

    public IEnumerable<Instalment> Schedule(DateOnly start)
    {
        var (payment, left) = (Payment(), principal);
        for (var month = 1; month <= months; month++)
        {
            var interest = left.Times(MonthlyRate);
            var repaid = month == months ? left : payment - interest;
            left -= repaid;
            yield return new Instalment(BankCalendar.Settle(start.AddMonths(month)), interest, repaid, left);
        }
    }
}
