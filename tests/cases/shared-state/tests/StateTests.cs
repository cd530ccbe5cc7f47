using NUnit.Framework;

namespace Shop.Tests;

// The test that is listed last runs first, so it is also the first when the list is run backwards.
public class LabelTests
{
    [Test, Order(2)]
    public void AChecksTheText() => Assert.That(Labels.Text(), Is.EqualTo("sale"));

    [Test, Order(1)]
    public void BOnlyReadsIt() => Assert.That(Labels.Text(), Is.Not.Null);

    [Test, Order(3)]
    public void ACountsSeats() => Assert.That(Start.Seats, Is.EqualTo(6));
}

// The second test passes alone, and reaches no mutant.
public class SessionTests
{
    [Test, Order(1)]
    public void Measures() => Assert.That(Session.LengthAs("ann"), Is.EqualTo(3));

    [Test, Order(2)]
    public void NobodyIsSignedIn() => Assert.That(Session.Users, Is.Empty);
}

public class CourierTests
{
    private Courier courier = null!;

    [OneTimeSetUp]
    public void Hire() => courier = new Courier(4);

    [Test, Order(1)]
    public void AnswersAtAll() => Assert.That(courier.Quote(1).Wait(1000));

    [Test, Order(2)]
    public void ChargesByWeight()
    {
        var quote = courier.Quote(2);
        Assert.That(quote.Wait(1000) ? quote.Result : 0, Is.EqualTo(10));
    }
}

// The second test never fills the table, in either order.
public class ColourTests
{
    [SetUp]
    public void TakeSomeTime() => System.Threading.Thread.SpinWait(1_500_000);

    [Test, Order(1)]
    public void AReadsFirst() => Assert.That(Colours.Name(0), Is.Not.Null);

    [Test, Order(2)]
    public void BChecksTheLast() => Assert.That(Colours.Name(11), Is.EqualTo("sand"));

    [Test, Order(3)]
    public void CReadsLast() => Assert.That(Colours.Name(0), Is.Not.Null);

    [Test, Order(4)]
    public void DNeverReads() => Assert.Pass();
}
