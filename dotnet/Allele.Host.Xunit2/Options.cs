using System.Text.Json;
using Xunit.Abstractions;

namespace Allele.Host.Xunit2;

/// <summary>What xunit.runner.json asks for, with tests run one at a time and messages sent as they happen.</summary>
internal sealed class Options : ITestFrameworkDiscoveryOptions, ITestFrameworkExecutionOptions
{
    private readonly Dictionary<string, object?> values = new()
    {
        ["xunit.discovery.PreEnumerateTheories"] = true,
        ["xunit.discovery.SynchronousMessageReporting"] = true,
        ["xunit.execution.SynchronousMessageReporting"] = true,
        ["xunit.execution.DisableParallelization"] = true,
    };

    public Options(TestAssembly assembly)
    {
        const string name = "xunit.runner.json";
        string[] files = [Path.ChangeExtension(assembly.Path, name), Path.Combine(assembly.Folder, name)];
        if (Array.Find(files, File.Exists) is { } file)
        {
            Read(file);
        }
    }

    public bool FailSkips { get; private set; }

    public TValue GetValue<TValue>(string name) => values.GetValueOrDefault(name) is TValue value ? value : default!;

    public void SetValue<TValue>(string name, TValue value) => values[name] = value;

    private void Read(string file)
    {
        try
        {
            var lenient = new JsonDocumentOptions
            {
                AllowTrailingCommas = true,
                CommentHandling = JsonCommentHandling.Skip,
            };
            using var document = JsonDocument.Parse(File.ReadAllText(file), lenient);
            foreach (var setting in document.RootElement.EnumerateObject())
            {
                Apply(setting.Name.ToLowerInvariant(), setting.Value);
            }
        }
        catch (Exception exception) when (exception is JsonException or InvalidOperationException)
        {
            // xUnit, too, carries on with its defaults.
        }
    }

    private void Apply(string name, JsonElement value)
    {
        if (name == "failskips")
        {
            FailSkips = value.ValueKind == JsonValueKind.True;
        }
        else if (name == "preenumeratetheories")
        {
            values["xunit.discovery.PreEnumerateTheories"] = value.ValueKind != JsonValueKind.False;
        }
        else if (name == "methoddisplay" && value.ToString().Equals("method", StringComparison.OrdinalIgnoreCase))
        {
            // A filter may ask for the display name.
            values["xunit.discovery.MethodDisplay"] = "Method";
        }
    }
}
