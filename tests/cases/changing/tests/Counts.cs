namespace Shop.Tests;

internal static class Counts
{
    public static int Usual() => 10;
}
