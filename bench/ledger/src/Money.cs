using System.Globalization;

namespace Ledger;

/// <summary>An amount in whole cents.</summary>
public readonly record struct Money(long Cents)
{
    public static Money operator +(Money left, Money right) => new(checked(left.Cents + right.Cents));

    public static Money operator -(Money left, Money right) => new(checked(left.Cents - right.Cents));

    public static Money operator -(Money amount) => new(-amount.Cents);

    public Money Times(decimal factor) => new((long)Math.Round(Cents * factor, MidpointRounding.ToEven));

    /// <summary>Splits by weight. The cents left over go to the first shares.</summary>
    public Money[] Split(params int[] weights)
    {
        if (weights.Length == 0 || weights.Any(weight => weight <= 0))
        {
            throw new ArgumentException("Every weight must be positive.", nameof(weights));
        }

        var (cents, total) = (Cents, weights.Sum());
        var shares = weights.Select(weight => cents * weight / total).ToArray();
        var rest = cents - shares.Sum();
        for (var i = 0; i < Math.Abs(rest); i++)
        {
            shares[i] += Math.Sign(rest);
        }

        return shares.Select(share => new Money(share)).ToArray();
    }

    /// <summary>Reads 1,234.50, -3 and the accountant's (3.00).</summary>
    public static Money Parse(string text)
    {
        var bracketed = text.StartsWith('(') && text.EndsWith(')');
        var number = decimal.Parse(bracketed ? text[1..^1] : text, NumberStyles.Number, CultureInfo.InvariantCulture);
        if (number * 100 % 1 != 0)
        {
            throw new FormatException($"{text} has a fraction of a cent.");
        }

        var amount = new Money((long)(number * 100));
        return bracketed ? -amount : amount;
    }

    public string Format()
    {
        var digits = (Math.Abs(Cents) / 100m).ToString("N2", CultureInfo.InvariantCulture);
        return Cents < 0 ? $"({digits})" : digits;
    }
}
