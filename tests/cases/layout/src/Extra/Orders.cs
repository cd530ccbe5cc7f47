namespace Shop;

public static class Orders
{
    public static bool IsLarge(int price) => Prices.Net(price) > 9; //? > 9 => >= 9 : survived
}
