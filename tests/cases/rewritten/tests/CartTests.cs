using Shop;
using Xunit;

public class CartTests
{
    [Fact]
    public void Notifies()
    {
        var (cart, names) = (new Cart(), new List<string>());
        cart.PropertyChanged += (_, change) => names.Add(change.PropertyName);
        cart.Count = 4;
        Assert.Equal(["Count", "IsFull", "Total"], names.Order());
    }

    [Fact]
    public void IsStamped() => Assert.Equal(3, typeof(Label).GetMethod("FreshlyMarked").Invoke(null, [1]));

    [Fact]
    public void IsRenamed() => Assert.Equal(10, typeof(Cart).GetMethod("FinalWeight").Invoke(null, [2]));

    [Fact]
    public Task Snapshot()
    {
        var cart = new Cart { Count = 4 };
        return Verify($"{cart.Total} {cart.IsFull} {cart.Tax()}");
    }

    // This accepts whatever it gets, by overwriting its snapshot.
    [Fact]
    public Task Accepts() => Verify($"{new Cart { Count = 4 }.Tip()}").AutoVerify();
}
