using System.Linq;

namespace Shop;

// The tests pass 10, so `>=` to `>` is killed by a limit of 10 and survives one of 5.
public static class Orders
{
    public static bool Constant(int count) => count >= Limits.Constant;
    public static bool Static(int count) => count >= Limits.Static;
    public static bool Initialized(int count) => count >= new Limits().Initialized;
    public static bool Constructed(int count) => count >= new Limits().Constructed;
    public static bool Enumerated(int count) => count >= (int)System.Enum.Parse<Limits.Size>(nameof(Limits.Size.Large));
    public static bool Annotated(int count) => count >= Limits.Annotated;
    public static bool Plain(int count) => count >= Limits.Plain();
    public static bool Lambda(int count) => count >= Limits.Lambda();
    public static bool Optional(int count) => count >= Limits.Optional();
    public static bool Tabled(int count) => count >= Limits.Tabled();
    public static bool Embedded(int count) => count >= Limits.Embedded();
    public static bool Iterator(int count) => count >= Limits.Iterator().ToArray()[0];
    public static bool Awaited(int count) => count >= Limits.Awaited().Result;
    public static bool Virtual(int count) => count >= new Limits().Virtual();
    public static bool ByMethod(int count) => count >= Limits.ByMethod();
    public static bool ByField(int count) => count >= Limits.ByField();
    public static bool ByClass(int count) => count >= Limits.ByClass();

    // An edit elsewhere leaves the compiled code of these as it is, and changes what a mutant means.
    public static bool Folded(int count) => count >= Limits.High + Limits.Low;
    public static bool Overloaded(int count) => count >= Limits.Pair().Min();

    public static bool Copied(int count, int limit) => count >= limit;
    public static bool Outside(int count, int limit) => count >= limit;
    public static bool Asserted(int count) => count >= 10;
    public static bool Row(int count) => count >= 10;
    public static bool Discovered(int count, int limit) => count >= limit;
    public static bool Helped(int count) => count >= 10;
    public static bool Fixed(int count) => count >= 10;
    public static bool Added(int count) => count >= 10;
    public static bool Called(int count) => count >= 10;

    public static bool Detour(int count) => count > 10 && Limits.OnlyUnderMutant();

    public static int Twice(int count)
    {
        var first = count + 1;
        var second = count + 1;
        return first * second;
    }
}
