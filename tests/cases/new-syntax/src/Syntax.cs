using System.Text.RegularExpressions;

namespace Shop;

public record Cash(int Cents);

public record Voucher(string Code);

public union Payment(Cash, Voucher, int)
{
    public int Worth => this switch
    {
        Cash cash => cash.Cents + 1, //? cash.Cents + 1 => cash.Cents - 1 : killed
        Voucher voucher => voucher.Code.Length * 100, //? Length * 100 => Length / 100 : uncovered
        int points => points,
    };
}

public closed record Parcel;

public record Box(int Side) : Parcel;

public record Letter : Parcel;

public class Shelf
{
    public int Height
    {
        get;
        set => field = value < 0 ? 0 : value; //? value < 0 => value <= 0 : survived ;; value < 0 => value > 0 : killed
    }
}

public static class Syntax
{
    extension(IEnumerable<int> numbers)
    {
        public int this[int fromEnd] => numbers.ElementAt(numbers.Count() - fromEnd); //? - fromEnd => + fromEnd : killed

        public bool IsLong => numbers.Count() > 2; //? > 2 => >= 2 : survived
    }

    public static Payment Refund(int cents) => cents > 100 ? new Cash(cents - 1) : cents * 2; //? cents > 100 => cents < 100 : killed ;; cents * 2 => cents / 2 : killed

    public static Payment Bonus(int points) => points + 5; //? points + 5 => points - 5 : killed

    public static int Postage(Parcel parcel) => parcel switch
    {
        Box box => box.Side * 3, //? Side * 3 => Side / 3 : killed
        Letter => 1,
    };

    public static int SumUntilNegative(int[][] rows)
    {
        var sum = 0;
        row: for (var i = 0; i < rows.Length; i++) //? i < rows => i <= rows : survived
        {
            foreach (var cell in rows[i])
            {
                if (cell == 0)
                {
                    continue row; //? continue row; => ; : killed
                }

                if (cell < 0)
                {
                    break row; //? break row; => ; : killed
                }

                sum += cell;
            }
        }

        return sum;
    }

    public static int CountBefore(string text)
    {
        var count = 0;
        scan: foreach (var letter in text.ToUpperInvariant().Where(c => c != ' ').Take(10)) //? Take => Skip : killed
        {
            switch (letter)
            {
                case 'X':
                    break scan;
                default:
                    count++;
                    break;
            }
        }

        return count;
    }

    public static HashSet<string> Tags(string tag) => [with(StringComparer.OrdinalIgnoreCase), "new", tag]; //? "new" => "" : killed

    public static List<int> Padded(int[] items) => [with(capacity: items.Length + 2), .. items]; //? Length + 2 => Length - 2 : survived

    public static void Raise(Shelf? shelf, int by) => shelf?.Height += by * 2; //? += => -= : killed

    public static bool EndsLine(string text) => Regex.IsMatch(text, "end$", RegexOptions.AnyNewLine);

    public static async Task<int> TotalAsync(int count)
    {
        var total = 0;
        while (count > 0)
        {
            await Task.Yield(); //? await Task.Yield(); => ; : survived
            total += await Task.FromResult(count--); //? count-- => count++ : killed
        }

        return total;
    }

    public static async ValueTask<int> DepthAsync(int levels) => levels == 0 ? 0 : await DepthAsync(levels - 1) + 1; //? levels - 1 => levels + 1 : killed
}
