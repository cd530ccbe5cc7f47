namespace Ledger;

/// <summary>International bank account numbers.</summary>
public static class Iban
{
    private static readonly Dictionary<string, int> Lengths = new() { ["DE"] = 22, ["GB"] = 22, ["NO"] = 15 };

    public static bool IsValid(string text)
    {
        var compact = text.Replace(" ", "").ToUpperInvariant();
        if (compact.Length < 5 || !compact.All(char.IsAsciiLetterOrDigit))
        {
            return false;
        }

        if (Lengths.TryGetValue(compact[..2], out var length) && compact.Length != length)
        {
            return false;
        }

        var remainder = 0;
        foreach (var c in compact[4..] + compact[..4])
        {
            remainder = c <= '9' ? remainder * 10 + (c - '0') : remainder * 100 + (c - 'A' + 10);
            remainder %= 97;
        }

        return remainder == 1;
    }

    public static string Mask(string compact) =>
        compact.Length <= 8 ? compact : compact[..4] + new string('*', compact.Length - 8) + compact[^4..];
}
