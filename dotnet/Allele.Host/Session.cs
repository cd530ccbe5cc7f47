using System.Globalization;
using System.Reflection;
using System.Runtime;
using System.Runtime.Loader;
using System.Text;

namespace Allele.Host;

/// <summary>The command loop.</summary>
internal sealed class Session(Channel channel, string driverName, TestAssembly assembly, string snapshotLibrary)
{
    private IReadOnlyList<Test>? tests;
    private Kept? kept;
    private bool abandoned;

    public Profile Profile { get; } = new();

    private IDriver Driver => field ??= LoadDriver();

    private IReadOnlyList<Test> Tests => tests ?? throw new InvalidOperationException("discover must come first");

    /// <summary>Never returns: the channel ends the process when it closes.</summary>
    public void Serve()
    {
        while (true)
        {
            var fields = channel.Receive().Split('\t');
            try
            {
                Obey(fields);
            }
            catch (Exception exception)
            {
                channel.Send("error\t" + Channel.Field(Describe(exception)));
            }
        }
    }

    /// <summary>Ends the current run from inside it, and takes commands on top of its stack.</summary>
    public void Abandon()
    {
        abandoned = true;
        SendDone();
        Serve();
    }

    private void Obey(string[] fields)
    {
        switch (fields)
        {
            case ["save"]:
                Profile.Save();
                break;
            case var _ when abandoned:
                throw new InvalidOperationException("only save may follow a stopped run");
            case ["run", "step" or "stop", ..]:
                Run(fields[1] == "step", fields is [_, _, "all"] ? null : ParseSelection(fields, 2));
                break;
            case ["discover"] or ["discover", "properties"]:
                Discover(withProperties: fields.Length > 1);
                break;
            case ["keep", ..]:
                var positions = ParseSelection(fields, 1);
                tests = Array.ConvertAll(positions, test => Tests[test]);
                kept = new Kept(kept?.ToDriver(positions) ?? positions);
                break;
            case ["locate"]:
                Locate();
                break;
            case ["record", var path]:
                Profile.Record(path);
                break;
            case ["play", var path]:
                Profile.Play(path);
                break;
            case ["warm"]:
                FailurePath.Warm();
                Driver.Warm();
                break;
            case ["freeze"]:
                Snapshot.Freeze(snapshotLibrary, channel);
                return;
            default:
                throw new InvalidOperationException($"unknown command: {string.Join(' ', fields)}");
        }
        Profile.Rotate();
        SendDone();
    }

    private void SendDone() =>
        channel.Send("done\t" + (JitInfo.GetCompilationTime().Ticks / TimeSpan.TicksPerMicrosecond));

    private void Discover(bool withProperties)
    {
        assembly.IsFiltered = withProperties;
        tests ??= Driver.Discover();
        var lines = new StringBuilder();
        foreach (var test in tests)
        {
            lines.Append($"test\t{Channel.Field(test.Method)}\t{Channel.Field(test.Name)}");
            foreach (var (name, value) in withProperties ? test.Properties() : [])
            {
                lines.Append($"\t{Channel.Field(name ?? "")}\t{Channel.Field(value ?? "")}");
            }
            lines.Append('\n');
        }
        if (lines.Length > 0)
        {
            channel.Send(lines.ToString(0, lines.Length - 1));
        }
    }

    private void Locate()
    {
        using var sources = new Sources();
        for (var i = 0; i < Tests.Count; i++)
        {
            if (Tests[i].Source() is { } method && sources.Find(method) is var (path, line))
            {
                channel.Send($"place\t{i}\t{line}\t{Channel.Field(path)}");
            }
        }
    }

    private void Run(bool step, int[]? selection)
    {
        if (Tests.Count == 0 || selection is [])
        {
            return;
        }
        var events = new Events(this, channel, step, kept);
        try
        {
            Driver.Run(kept?.ToDriver(selection) ?? selection, events);
        }
        finally
        {
            events.Close();
        }
    }

    private int[] ParseSelection(string[] fields, int first)
    {
        var chosen = new bool[Tests.Count];
        var count = 0;
        for (var i = first; i < fields.Length; i++)
        {
            if (!int.TryParse(fields[i], NumberStyles.None, CultureInfo.InvariantCulture, out var test)
                || test >= chosen.Length)
            {
                throw new InvalidOperationException($"no such test: {fields[i]}");
            }
            count += chosen[test] ? 0 : 1;
            chosen[test] = true;
        }
        var selection = new int[count];
        for (int test = 0, next = 0; next < count; test++)
        {
            if (chosen[test])
            {
                selection[next++] = test;
            }
        }
        return selection;
    }

    private IDriver LoadDriver()
    {
        var name = "Allele.Host." + driverName;
        var file = Path.Combine(Path.GetDirectoryName(typeof(Session).Assembly.Location)!, name + ".dll");
        var type = AssemblyLoadContext.Default.LoadFromAssemblyPath(file).GetType(name + ".Driver", true)!;
        return (IDriver)Activator.CreateInstance(type, assembly)!;
    }

    private static string Describe(Exception exception) => exception switch
    {
        TargetInvocationException or AggregateException when exception.InnerException is { } inner => Describe(inner),
        InvalidOperationException { InnerException: null } => exception.Message,
        _ => exception.ToString(),
    };
}
