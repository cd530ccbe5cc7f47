using System.Reflection;
using System.Runtime.Loader;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;

namespace Allele.Host.NUnit;

/// <summary>What NUnit's adapter takes from a .runsettings file, as far as it can change a result.</summary>
internal sealed class Settings(TestAssembly assembly)
{
    private readonly RunSettings? file = RunSettings.Find(assembly);

    public bool WarningsFail => "Failed".Equals(Value("MapWarningTo"), StringComparison.OrdinalIgnoreCase);

    public Dictionary<string, object> ForRunner()
    {
        var work = Directory.CreateDirectory(Path.Combine(assembly.Folder, Value("WorkDirectory") ?? ""));
        var settings = new Dictionary<string, object>
        {
            ["NumberOfTestWorkers"] = 0,
            ["RunOnMainThread"] = true,
            ["SynchronousEvents"] = true,
            ["WorkDirectory"] = work.FullName,
            // [Random] must make the same rows in every host.
            ["RandomSeed"] = int.TryParse(Value("RandomSeed"), out var seed) ? seed : 1,
        };
        if (Value("DefaultTestNamePattern") is { } pattern)
        {
            settings["DefaultTestNamePattern"] = pattern;
        }
        if (int.TryParse(Value("DefaultMaxTime"), out var milliseconds) && milliseconds > 0)
        {
            settings["DefaultMaxTime"] = milliseconds;
        }
        if (file != null)
        {
            settings["TestParametersDictionary"] = file.Parameters
                .GroupBy(parameter => parameter.Name).ToDictionary(group => group.Key, group => group.Last().Value);
        }
        return settings;
    }

    /// <summary>The Where setting, read by the engine that the adapter brings. A VSTest filter replaces it.</summary>
    public ITestFilter? Where()
    {
        if (assembly.IsFiltered || Value("Where") is not { } where)
        {
            return null;
        }
        var engine = AssemblyLoadContext.Default.LoadFromAssemblyName(new AssemblyName("nunit.engine"));
        var type = engine.GetType("NUnit.Engine.TestFilterBuilder", true)!;
        var builder = Activator.CreateInstance(type);
        type.GetMethod("SelectWhere")!.Invoke(builder, [where]);
        var filter = type.GetMethod("GetFilter")!.Invoke(builder, null)!;
        return TestFilter.FromXml((string)filter.GetType().GetProperty("Text")!.GetValue(filter)!);
    }

    private string? Value(string name) => file?.Value("NUnit", name);
}
