namespace Allele.Generators.Testing.Tests;

public class CachingTests
{
    private const string Recorded = "Recorded names:\n  - AdditionalTexts\n  - SourceOutput\n  - Words\n  - length";

    private static readonly GeneratorTestResult First = new Pipeline(context =>
    {
        var texts = context.AdditionalTextsProvider.Select((file, _) => $"{file.GetText()}");
        var words = texts.SelectMany((text, _) => text.Split(' ')).WithTrackingName("Words");
        context.RegisterSourceOutput(words, (output, word) => output.AddSource(word, ""));
        context.RegisterSourceOutput(texts.Select((text, _) => text.Length).WithTrackingName("length"), (_, _) => { });
    }).Run(options: new() { AdditionalFiles = [new("1.txt", "a b"), new("2.txt", "c")] });

    private static readonly GeneratorTestResult OneWordChanged = First.RerunWithEdit("b", "x", "1.txt");

    [Fact]
    public void ASoundGeneratorIsCachedAndAFaultyOneIsNot()
    {
        var (_, sound) = GeneratorTest.RunTwice<NameGenerator>("class A { }");
        IncrementalAssert.AllCachedOrUnchanged(sound, "Names", "SourceOutput");

        var (_, faulty) = GeneratorTest.RunTwice<NeverCachedGenerator>("class A { }");
        Assert.StartsWith(
            "Expected the step 'Models' to recompute no output, but it recomputed 1 of 1.\n"
                + "Requested steps:\n  - Models[0] -> Modified\nRecorded names:\n",
            FailureOf(() => IncrementalAssert.AllCachedOrUnchanged(faulty, "Models")));
    }

    [Fact]
    public void AllCachedOrUnchangedChecksEveryName()
    {
        IncrementalAssert.AllCachedOrUnchanged(OneWordChanged, "length");
        Fails(
            () => IncrementalAssert.AllCachedOrUnchanged(OneWordChanged, "length", "Words"),
            "Expected the step 'Words' to recompute no output, but it recomputed 1 of 3.",
            "Requested steps:",
            "  - length[0] -> Unchanged",
            "  - length[1] -> Cached",
            "  - Words[0] -> Unchanged, Modified",
            "  - Words[1] -> Cached",
            Recorded);
    }

    [Fact]
    public void SomeOutputRecomputedChecksEveryName()
    {
        IncrementalAssert.SomeOutputRecomputed(OneWordChanged, "Words", "SourceOutput");
        Fails(
            () => IncrementalAssert.SomeOutputRecomputed(OneWordChanged, "Words", "length"),
            "Expected the step 'length' to recompute some output, but it recomputed 0 of 2.",
            "Requested steps:",
            "  - Words[0] -> Unchanged, Modified",
            "  - Words[1] -> Cached",
            "  - length[0] -> Unchanged",
            "  - length[1] -> Cached",
            Recorded);
    }

    [Fact]
    public void NewAndRemovedOutputsCountAsRecomputed()
    {
        Assert.Contains("recomputed 3 of 3", FailureOf(() => IncrementalAssert.AllCachedOrUnchanged(First, "Words")));
        var removed = First.RerunWithEdit(" b", "", "1.txt");
        Assert.Contains(
            "Unchanged, Removed", FailureOf(() => IncrementalAssert.AllCachedOrUnchanged(removed, "Words")));
    }

    [Fact]
    public void AnUnrecordedNameFails()
    {
        string[] message =
        [
            "The step 'words' was never tracked. It needs that name, an input, and an output to feed.",
            "Requested steps:\n  - words -> (never tracked)",
            Recorded,
        ];
        Fails(() => IncrementalAssert.AllCachedOrUnchanged(First, "words"), message);
        Fails(() => IncrementalAssert.SomeOutputRecomputed(First, "words"), message);
        Fails(() => IncrementalAssert.RetainsNoCompilerObjects(First, "words"), message);
    }

    [Fact]
    public void BadArgumentsAreRejected()
    {
        RejectsNull("secondRun", () => IncrementalAssert.AllCachedOrUnchanged(null!, "Words"));
        RejectsNull("secondRun", () => IncrementalAssert.SomeOutputRecomputed(null!, "Words"));
        RejectsNull("run", () => IncrementalAssert.RetainsNoCompilerObjects(null!));
        RejectsNull("trackingNames", () => IncrementalAssert.AllCachedOrUnchanged(First, null!));
        RejectsNull("trackingNames", () => IncrementalAssert.RetainsNoCompilerObjects(First, null!));
        Rejects("trackingNames", () => IncrementalAssert.AllCachedOrUnchanged(First));
        Rejects("trackingNames", () => IncrementalAssert.SomeOutputRecomputed(First, ""));
    }
}
