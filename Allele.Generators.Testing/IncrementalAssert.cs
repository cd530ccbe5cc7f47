namespace Allele.Generators.Testing;

/// <summary>Checks what an incremental generator caches.</summary>
/// <remarks>
/// A name is one given to <c>WithTrackingName</c>, or that of an output, such as <c>SourceOutput</c>. A name that the
/// run did not record fails. A check that fails throws <see cref="GeneratorAssertionException"/>.
/// </remarks>
public static class IncrementalAssert
{
    /// <summary>Checks that every output of every named step was taken from the cache or came out equal.</summary>
    public static void AllCachedOrUnchanged(GeneratorTestResult secondRun, params string[] trackingNames)
    {
        ArgumentNullException.ThrowIfNull(secondRun);
        new NamedSteps(secondRun, trackingNames).CheckRecomputed(count => count == 0, "no output");
    }

    /// <summary>Checks that each named step has an output that is new, modified or removed.</summary>
    public static void SomeOutputRecomputed(GeneratorTestResult secondRun, params string[] trackingNames)
    {
        ArgumentNullException.ThrowIfNull(secondRun);
        new NamedSteps(secondRun, trackingNames).CheckRecomputed(count => count > 0, "some output");
    }

    /// <summary>Checks that no cached value holds a symbol, syntax, a semantic model or a compilation.</summary>
    /// <remarks>
    /// Such a value keeps an old compilation alive in the editor, even if its equality ignores the field. All instance
    /// fields are followed, private ones too. None of the generator's code runs.
    /// </remarks>
    /// <param name="run">Any run. One is enough.</param>
    /// <param name="trackingNames">The steps to check. None means every step of the generators, named or not.</param>
    public static void RetainsNoCompilerObjects(GeneratorTestResult run, params string[] trackingNames)
    {
        ArgumentNullException.ThrowIfNull(run);
        ArgumentNullException.ThrowIfNull(trackingNames);
        Retention.Check(trackingNames.Length == 0 ? OwnSteps.Of(run) : new NamedSteps(run, trackingNames).Labeled());
    }
}
