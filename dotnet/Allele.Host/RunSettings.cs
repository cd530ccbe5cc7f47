using System.Xml.Linq;

namespace Allele.Host;

/// <summary>The user's .runsettings file, which allele puts in the output folder under a fixed name.</summary>
public sealed class RunSettings
{
    private const string Configuration = "RunConfiguration";

    private readonly XElement root;

    private RunSettings(string path) => root = XElement.Load(path);

    public IEnumerable<(string Name, string Value)> Parameters =>
        from parameter in root.Elements("TestRunParameters").Elements("Parameter")
        where parameter.Attribute("name") != null && parameter.Attribute("value") != null
        select (parameter.Attribute("name")!.Value, parameter.Attribute("value")!.Value);

    public static RunSettings? Find(TestAssembly assembly) =>
        Path.Combine(assembly.Folder, "Allele.Host.runsettings") is var path && File.Exists(path) ? new(path) : null;

    /// <summary>For an adapter: the user's settings, if any, with the given ones in RunConfiguration.</summary>
    public static string Xml(TestAssembly assembly, params (string Name, string Value)[] overrides)
    {
        var root = Find(assembly)?.root ?? new XElement("RunSettings");
        // allele has applied the first two. The others write reports, or start the tests in another process.
        root.Elements(Configuration).Elements("TestCaseFilter").Remove();
        root.Elements(Configuration).Elements("EnvironmentVariables").Remove();
        root.Elements().Where(part => part.Name.LocalName.EndsWith("RunSettings", StringComparison.Ordinal)).Remove();
        if (root.Element(Configuration) is not { } configuration)
        {
            root.Add(configuration = new XElement(Configuration));
        }
        foreach (var (name, value) in overrides)
        {
            configuration.SetElementValue(name, value);
        }
        return root.ToString(SaveOptions.DisableFormatting);
    }

    /// <summary>Null if it is missing or empty.</summary>
    public string? Value(string section, string name) =>
        root.Element(section)?.Element(name)?.Value.Trim() is { Length: > 0 } value ? value : null;
}
