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

// Survivors come first, so that the tests have been run alone by the time that the last entries are tried.
public static class Colours
{
    private static readonly string[] Names =
    [
        "red", "green", "blue", "cyan", "pink", "grey", "teal", "navy", "lime", "plum",
        "gold", //? "gold" => "" : survived
        "sand", //? "sand" => "" : killed
    ];

    public static string Name(int number) => Names[number];
}
