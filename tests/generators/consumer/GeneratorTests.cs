using Allele.Generators.Testing;
using Microsoft.CodeAnalysis;

namespace Consumer;

public class GeneratorTests
{
    [Test]
    public void ASoundGeneratorPasses()
    {
        GeneratorTestResult first = GeneratorTest.Run<Greeter>("[System.Obsolete] class World { int unused; }");
        IncrementalAssert.RetainsNoCompilerObjects(first.AssertCompilesCleanly());
        IncrementalAssert.AllCachedOrUnchanged(first.RerunWithEdit("int", "long"), "Names", "SourceOutput");

        // The output makes an object of a type from this assembly, wherever the framework loaded that.
        Greeting greeting = first.Evaluate<Greeting>("Greetings.World");
#if NUNIT
        Assert.That(greeting.Name, Is.EqualTo("World"));
#else
        Assert.Equal("World", greeting.Name);
#endif
    }

    [Test]
    public void FailsOnPurpose() => GeneratorTest.Run<Greeter>("class Unmarked { }").GetSingleSource();
}

public sealed record Greeting(string Name);

internal sealed class Greeter : IIncrementalGenerator
{
    public void Initialize(IncrementalGeneratorInitializationContext context) => context.RegisterSourceOutput(
        context.SyntaxProvider
            .ForAttributeWithMetadataName(
                "System.ObsoleteAttribute", (_, _) => true, (target, _) => target.TargetSymbol.Name)
            .WithTrackingName("Names"),
        (output, name) => output.AddSource(
            name, $"static class Greetings {{ public static Consumer.Greeting {name} => new(\"{name}\"); }}"));
}
