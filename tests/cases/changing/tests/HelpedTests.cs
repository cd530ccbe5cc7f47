using Xunit;

namespace Shop.Tests;

public class HelpedTests
{
    [Fact] public void Helped() => Assert.True(Orders.Helped(Counts.Usual()));
}
