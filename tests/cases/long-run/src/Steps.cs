namespace Shop;

public static class Steps
{
    public static int By2(int count) => count > 0 ? count * 2 + 1 : 0;

    public static int By3(int count) => count > 0 ? count * 3 + 1 : 0;

    public static int By4(int count) => count > 0 ? count * 4 + 1 : 0;

    public static int By5(int count) => count > 0 ? count * 5 + 1 : 0;

    public static int By6(int count) => count > 0 ? count * 6 + 1 : 0;
}
