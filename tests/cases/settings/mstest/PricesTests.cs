using Microsoft.VisualStudio.TestTools.UnitTesting;
using Shop;

[assembly: Parallelize]

[TestClass]
public class PricesTests
{
    public TestContext TestContext { get; set; }

    [TestMethod]
    public void Parameter() => Assert.AreEqual(14, Prices.Doubled(int.Parse((string)TestContext.Properties["price"])));

    [TestMethod]
    public void Doubts()
    {
        if (Prices.Inconclusive(1) != 4)
        {
            Assert.Inconclusive();
        }
    }

    [TestMethod, TestCategory("Slow")]
    public void Slow() => Assert.AreEqual(8, Prices.SlowInMSTest(1));

    [TestMethod]
    public void Broken() => Assert.AreEqual(0, Prices.FilteredOut(1));
}
