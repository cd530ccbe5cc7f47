using Xunit;

namespace Shop.Tests;

public class SyntaxTests
{
    [Fact] public void Union() => Assert.Equal((200, 14), (Syntax.Refund(200).Worth, Syntax.Refund(7).Worth));
    [Fact] public void UnionConversion() => Assert.Equal(10, Syntax.Bonus(5).Worth);
    [Fact] public void ClosedHierarchy() => Assert.Equal(6, Syntax.Postage(new Box(2)));
    [Fact] public void ExtensionIndexer() => Assert.Equal(9, new[] { 7, 8, 9 }.AsEnumerable()[1]);
    [Fact] public void ExtensionProperty() => Assert.True(new[] { 7, 8, 9 }.IsLong);
    [Fact] public void LabeledJumps() => Assert.Equal(3, Syntax.SumUntilNegative([[1, 0, 9], [2, -1], [5]]));
    [Fact] public void LabeledJumpFromSwitch() => Assert.Equal(2, Syntax.CountBefore("a bxc"));
    [Fact] public void CollectionArguments() => Assert.Single(Syntax.Tags("NEW"));
    [Fact] public void Capacity() => Assert.Equal([1, 2], Syntax.Padded([1, 2]));
    [Fact] public void AnyNewLine() => Assert.True(Syntax.EndsLine("the end\r\n"));
    [Fact] public async Task RuntimeAsync() => Assert.Equal(6, await Syntax.TotalAsync(3));
    [Fact] public async Task RuntimeAsyncRecursion() => Assert.Equal(3, await Syntax.DepthAsync(3));

    [Fact]
    public void ConditionalAssignment()
    {
        var shelf = new Shelf { Height = 1 };
        Syntax.Raise(shelf, 2);
        Assert.Equal(5, shelf.Height);
    }
}
