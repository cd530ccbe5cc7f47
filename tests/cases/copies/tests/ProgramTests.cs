using System.Diagnostics;
using System.Reflection;
using System.Runtime.Loader;
using Xunit;

public class ProgramTests
{
    private static readonly string Dotnet = Environment.GetEnvironmentVariable("DOTNET_HOST_PATH");
    private static readonly string Here = AppContext.BaseDirectory;
    private static readonly string Own = Path.Combine(Metadata("Root"), "src", Metadata("Output"), "Shop.dll");

    [Fact]
    public void Beside() => Assert.Equal(21, Run(new(Here + "Shop", "Beside")));

    [Fact]
    public void Cleared() => Assert.Equal(22, Run(Bare(Dotnet, Here + "Shop.dll", "Cleared")));

    [Fact]
    public void Relative() => Assert.Equal(23, Run(new(Dotnet, [$"{Here}../../../../src/{Metadata("Output")}/Shop.dll", "Relative"])));

    [Fact]
    public void Absolute() => Assert.Equal(22, Run(Bare("/bin/sh", "-c", "env -i \"$@\"", "sh", Dotnet, Own, "Absolute")));

    [Fact]
    public void Unchecked() => Assert.NotEqual(0, Run(Bare(Dotnet, Own, "Unchecked")));

    [Fact]
    public void Endless() => Assert.Equal(10, Run(Bare(Dotnet, Own, "Endless")));

    [Fact]
    public void OnlyBuilt() => Assert.Equal(40, Run(new(Dotnet, [Path.Combine(Metadata("Root"), "tool", Metadata("Output"), "Tool.dll")])));

    [Fact]
    public void AClearedEnvironmentIsEmpty()
    {
        var start = Bare("/usr/bin/env");
        start.RedirectStandardOutput = true;
        using var child = Process.Start(start);
        Assert.Equal("", child.StandardOutput.ReadToEnd());
    }

    [Fact]
    public void FromPath() => Assert.Equal(25, Call(context => context.LoadFromAssemblyPath(Own), "FromPath"));

    [Fact]
    public void FromBytes() => Assert.Equal(26, Call(context => context.LoadFromStream(new MemoryStream(File.ReadAllBytes(Own))), "FromBytes"));

    private static string Metadata(string key) =>
        typeof(ProgramTests).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(entry => entry.Key == key).Value;

    private static ProcessStartInfo Bare(string program, params string[] words)
    {
        var start = new ProcessStartInfo(program, words);
        start.Environment.Clear();
        return start;
    }

    private static int Run(ProcessStartInfo start)
    {
        using var child = Process.Start(start);
        child.WaitForExit();
        return child.ExitCode;
    }

    private static object Call(Func<AssemblyLoadContext, Assembly> load, string method)
    {
        var context = new AssemblyLoadContext(method, isCollectible: true);
        var result = load(context).GetType("Shop.Program").GetMethod(method).Invoke(null, [20]);
        context.Unload();
        return result;
    }
}
