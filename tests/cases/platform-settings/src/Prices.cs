namespace Shop;

public static class Prices
{
    public static int Doubled(int price) => price * 2; //? price * 2 => price / 2 : killed
    public static int Skipped(int price) => price + 1; //? price + 1 => price - 1 : killed
    public static int Warned(int price) => price + 2; //? price + 2 => price - 2 : killed
    public static int Inconclusive(int price) => price + 3; //? price + 3 => price - 3 : killed
    public static int FilteredOut(int price) => price + 4; //? price + 4 => price - 4 : uncovered
    public static int SlowInXunit(int price) => price + 5; //? price + 5 => price - 5 : killed
    public static int SlowInTUnit(int price) => price + 6; //? price + 6 => price - 6 : killed
    public static int SlowInMSTest(int price) => price + 7; //? price + 7 => price - 7 : killed
    public static bool IsDear(int price) => price > 9; //? price > 9 => price >= 9 : survived
}
