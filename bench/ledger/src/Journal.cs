using System.Globalization;

namespace Ledger;

public sealed record Transfer(DateOnly Date, string From, string To, Money Amount);

/// <summary>Double-entry books. Accounts nest by name, as in expenses:food.</summary>
public sealed class Journal
{
    private readonly List<Transfer> transfers = [];

    public DateOnly? ClosedUntil { get; set; }

    public void Post(Transfer transfer)
    {
        if (transfer.Amount.Cents <= 0 || transfer.From == transfer.To)
        {
            throw new ArgumentException("A transfer moves a positive amount between two accounts.", nameof(transfer));
        }

        if (transfer.Date <= ClosedUntil)
        {
            throw new InvalidOperationException("That period is closed.");
        }

        transfers.Add(transfer);
    }

    public void Import(IEnumerable<string> lines)
    {
        foreach (var line in lines.Skip(1).Where(line => !string.IsNullOrWhiteSpace(line)))
        {
            var fields = Csv.Read(line);
            var date = DateOnly.ParseExact(fields[0], "yyyy-MM-dd", CultureInfo.InvariantCulture);
            Post(new Transfer(date, fields[1], fields[2], Money.Parse(fields[3])));
        }
    }

    public Money Balance(string account, DateOnly? until = null)
    {
        var balance = new Money(0);
        foreach (var transfer in transfers.Where(transfer => transfer.Date <= (until ?? DateOnly.MaxValue)))
        {
            if (IsWithin(transfer.To, account))
            {
                balance += transfer.Amount;
            }

            if (IsWithin(transfer.From, account))
            {
                balance -= transfer.Amount;
            }
        }

        return balance;
    }

    public IEnumerable<Transfer> Largest(int count) =>
        transfers.OrderByDescending(transfer => transfer.Amount.Cents).ThenBy(transfer => transfer.Date).Take(count);

    private static bool IsWithin(string account, string parent) =>
        account == parent || account.StartsWith(parent + ":", StringComparison.Ordinal);
}
