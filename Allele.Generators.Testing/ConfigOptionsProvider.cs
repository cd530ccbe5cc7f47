using System.Diagnostics.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Allele.Generators.Testing;

/// <summary>Serves analyzer-config options as the compiler does: keys ignore case, files inherit global ones.</summary>
internal sealed class ConfigOptionsProvider : AnalyzerConfigOptionsProvider
{
    private readonly Dictionary<string, AnalyzerConfigOptions> byPath;

    public ConfigOptionsProvider(GeneratorTestOptions options)
    {
        GlobalOptions = new Values(options.GlobalOptions);
        byPath = options.FileOptions.ToDictionary(
            file => file.Key, AnalyzerConfigOptions (file) => new Values(options.GlobalOptions.Concat(file.Value)));
    }

    public override AnalyzerConfigOptions GlobalOptions { get; }

    public override AnalyzerConfigOptions GetOptions(SyntaxTree tree) =>
        byPath.GetValueOrDefault(tree.FilePath, GlobalOptions);

    public override AnalyzerConfigOptions GetOptions(AdditionalText textFile) =>
        byPath.GetValueOrDefault(textFile.Path, GlobalOptions);

    private sealed class Values(IEnumerable<KeyValuePair<string, string>> pairs) : AnalyzerConfigOptions
    {
        private readonly ImmutableDictionary<string, string> values =
            ImmutableDictionary.Create<string, string>(KeyComparer).SetItems(pairs);

        public override IEnumerable<string> Keys => values.Keys;

        public override bool TryGetValue(string key, [NotNullWhen(true)] out string? value) =>
            values.TryGetValue(key, out value);
    }
}
