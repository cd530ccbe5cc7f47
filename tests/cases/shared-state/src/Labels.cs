using System.Runtime.CompilerServices;

namespace Shop;

public static class Labels
{
    private static readonly string Sale = "sale"; //? "sale" => "" : killed

    public static string Text() => Sale;
}

public static class Start
{
    public static int Seats;

#pragma warning disable CA2255
    [ModuleInitializer]
    internal static void Run() => Seats = 2 * 3; //? 2 * 3 => 2 / 3 : killed
}
