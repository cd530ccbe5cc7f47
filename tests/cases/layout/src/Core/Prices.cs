namespace Shop;

public static class Prices
{
    public static int Gross(int price) => price + 1; //? price + 1 => price - 1 : killed
    public static int Net(int price) => price - 2; //? price - 2 => price + 2 : killed

#if NET11_0
    public static int Modern(int price) => price * 3; //? price * 3 => price / 3 : killed
#else
    public static int Portable(int price) => price % 4;
#endif

#if !DEBUG
    public static int Optimized(int price) => price / 5;
#endif
}
