namespace Shop;

public static class Program
{
    private const int Fee = 2; //? = 2 => = 3 : killed

    public static int Main(string[] words) => (int)typeof(Program).GetMethod(words[0]).Invoke(null, [20]);

    public static int Beside(int price) => price + 1; //? price + 1 => price - 1 : killed
    public static int Cleared(int price) => price + 2; //? price + 2 => price - 2 : killed
    public static int Relative(int price) => price + 3; //? price + 3 => price - 3 : killed
    public static int Absolute(int price) => price + Fee; //? price + Fee => price - Fee : killed
    public static int FromPath(int price) => price + 5; //? price + 5 => price - 5 : killed
    public static int FromBytes(int price) => price + 6; //? price + 6 => price - 6 : killed
    public static int Unchecked(int price) => price + 7; //? price + 7 => price - 7 : survived
    public static int Unused(int price) => price + 8; //? price + 8 => price - 8 : uncovered

    public static int Endless(int price)
    {
        while (price > 10)
        {
            price = Math.Min(price - 1, 99); //? price - 1 => price + 1 : killed
        }
        return price;
    }
}
