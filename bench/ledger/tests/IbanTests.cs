using Xunit;

namespace Ledger.Tests;

public class IbanTests
{
    [Theory]
    [InlineData("DE89 3704 0044 0532 0130 00", true)]
    [InlineData("gb82 west 1234 5698 7654 32", true)]
    [InlineData("NO9386011117947", true)]
    [InlineData("NO9386011117948", false)]
    [InlineData("DE89 3704", false)]
    [InlineData("DE89-3704", false)]
    [InlineData("D", false)]
    public void ChecksTheDigits(string text, bool valid) => Assert.Equal(valid, Iban.IsValid(text));

    [Fact]
    public void MasksTheMiddle() => Assert.Equal("NO93*******7947", Iban.Mask("NO9386011117947"));
}
