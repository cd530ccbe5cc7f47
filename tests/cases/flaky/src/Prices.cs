namespace Shop;

public static class Prices
{
    public static int Total(int price, int count) => count > 0 ? price * count : 0; //? count > 0 => count >= 0 : survived ;; price * count => price / count : killed

    public static bool IsBulk(int count) => count > 9 && count < 1000; //? count > 9 => count >= 9 : survived ;; count < 1000 => count <= 1000 : survived ;; count > 9 => count < 9 : killed

    public static int Postage(int weight) => weight > 5 && weight < 50 ? weight + 2 : 1; //? weight > 5 => weight >= 5 : survived ;; weight < 50 => weight <= 50 : survived ;; weight + 2 => weight - 2 : killed
}
