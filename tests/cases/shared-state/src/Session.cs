namespace Shop;

public static class Session
{
    public static readonly Stack<string> Users = new();

    public static int LengthAs(string user)
    {
        Users.Push(user);
        var length = Users.Peek().Length;
        Users.Pop(); //? Users.Pop(); => ; : killed
        return length >= 0 ? length : 0; //? length >= 0 => length > 0 : survived
    }
}
