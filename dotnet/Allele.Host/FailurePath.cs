using System.Reflection;

namespace Allele.Host;

/// <summary>Most mutants make a test throw, and the first stack trace in a process is slow.</summary>
public static class FailurePath
{
    /// <summary>Runs something that should throw, and formats the exception as a test framework would.</summary>
    public static Exception? Provoke(Action action)
    {
        try
        {
            action();
            return null;
        }
        catch (Exception exception)
        {
            _ = exception.ToString();
            return exception;
        }
    }

    /// <summary>Calls a static method that the driver does not reference, if this version has it.</summary>
    public static Exception? Provoke(string typeName, string methodName, params object[] arguments) =>
        Provoke(() => Type.GetType(typeName)?.InvokeMember(
            methodName, BindingFlags.InvokeMethod | BindingFlags.Public | BindingFlags.Static, null, null, arguments));

    internal static void Warm()
    {
        Provoke(() => ThrowLater().GetAwaiter().GetResult());
        Provoke("System.Int32", "Parse", "no number");
        Provoke(() => _ = Array.Empty<string>()[0]);
        Provoke(() => _ = Array.Find(Array.Empty<string>(), _ => true)!.Length);
    }

    private static async Task ThrowLater()
    {
        await Task.CompletedTask;
        throw new InvalidOperationException();
    }
}
