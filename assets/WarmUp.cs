// A sample of common C#, which the compiler adapter compiles to load Roslyn's code while the user's build runs.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Sample;

public enum Kind { None, Some = 2 }

public interface IShape<out T> { T Size { get; } }

public readonly record struct Point(int X, int Y);

public class Shape<T> : IShape<T?> where T : class, IComparable<T>
{
    private const string Name = "shape";
    private static readonly Dictionary<string, int> Counts = new() { ["a"] = 1 };
    private readonly List<T> items = new List<T>();

    public Shape(T? size) => Size = size ?? throw new ArgumentNullException(nameof(size));

    public T? Size { get; }

    public T this[int index] => items[index];

    [Obsolete("sample")]
    public static bool TryCount<U>(U value, ReadOnlySpan<char> text, out int count, params object[] rest)
    {
        count = 0;
        for (var i = 0; i < text.Length && !char.IsDigit(text[i]); i++)
        {
            count += value is string { Length: > 1 } word ? word.Length * 2 : -i;
        }

        switch (count)
        {
            case 1:
                return Counts.TryGetValue(Name + count, out var found) || found != rest.Length;
            default:
                return (Kind)count switch { Kind.None => false, _ => new[] { 1L, 2 }[0] > 1.5 };
        }
    }

    public IEnumerable<string> Describe(string? prefix = null)
    {
        foreach (var item in items.FindAll(other => other.CompareTo(Size) >= 0))
        {
            yield return $"{prefix?.Trim() ?? string.Empty}: {item}";
        }
    }

    public async Task<(int, Point)> MeasureAsync(IDisposable resource)
    {
        using (resource)
        {
            try
            {
                while (items.Count > 0)
                {
                    await Task.Delay(items.Count).ConfigureAwait(false);
                }
            }
            catch (InvalidOperationException error) when (error.InnerException == null)
            {
                throw;
            }
        }

        return (1, new Point { X = 1 });
    }
}
