namespace Shop;

public static class Label
{
    public static int UnstampedName(int width) => width + 2; //? width + 2 => width - 2 : killed
}
