using Xunit;

namespace Ledger.Tests;

public class CsvTests
{
    [Theory]
    [InlineData("a,b", new[] { "a", "b" })]
    [InlineData(",", new[] { "", "" })]
    [InlineData("\"a,b\",c", new[] { "a,b", "c" })]
    [InlineData("x,\"a \"\"b\"\"\"", new[] { "x", "a \"b\"" })]
    public void ReadsAndWrites(string line, string[] fields)
    {
        Assert.Equal(fields, Csv.Read(line));
        Assert.Equal(line, Csv.Write(fields));
    }

    [Fact]
    public void RefusesAnOpenQuotation() => Assert.Throws<FormatException>(() => Csv.Read("a,\"b"));
}
