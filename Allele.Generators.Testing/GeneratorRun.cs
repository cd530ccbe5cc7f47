using Microsoft.CodeAnalysis.CSharp;

namespace Allele.Generators.Testing;

/// <summary>Drives generators, and turns a crash, of which Roslyn only warns, into a failure.</summary>
internal static class GeneratorRun
{
    public static GeneratorTestResult First(ImmutableArray<ISourceGenerator> generators, TestProject project)
    {
        GeneratorDriver driver = CSharpGeneratorDriver.Create(
            generators,
            project.AdditionalTexts,
            Compilations.ParseOptions(project.Options),
            project.Config,
            new GeneratorDriverOptions(IncrementalGeneratorOutputKind.None, trackIncrementalGeneratorSteps: true));
        return Run(driver, project);
    }

    public static GeneratorTestResult Next(GeneratorDriver driver, TestProject project) =>
        Run(
            driver.ReplaceAdditionalTexts(project.AdditionalTexts).WithUpdatedAnalyzerConfigOptions(project.Config),
            project);

    private static GeneratorTestResult Run(GeneratorDriver driver, TestProject project)
    {
        driver = driver.RunGeneratorsAndUpdateCompilation(project.Compilation, out Compilation output, out _);
        var result = new GeneratorTestResult(project, driver, output);
        string[] crashes = [.. result.RawResult.Results.Where(run => run.Exception is not null).Select(DescribeCrash)];
        return crashes.Length == 0 || project.Options.AllowGeneratorExceptions
            ? result
            : throw Failure.Of([.. crashes, "If that is intended, set GeneratorTestOptions.AllowGeneratorExceptions."]);
    }

    private static string DescribeCrash(GeneratorRunResult run) =>
        $"The generator {run.Generator.GetGeneratorType()} threw {run.Exception}";
}
