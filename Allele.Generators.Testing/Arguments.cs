using System.Runtime.CompilerServices;

namespace Allele.Generators.Testing;

/// <summary>Checks of arguments that are lists.</summary>
internal static class Arguments
{
    public static ImmutableArray<T> WithoutNulls<T>(
        IEnumerable<T> items, [CallerArgumentExpression(nameof(items))] string? name = null)
    {
        ArgumentNullException.ThrowIfNull(items, name);
        ImmutableArray<T> array = [.. items];
        return array.Any(item => item is null) ? throw new ArgumentException("An item is null.", name) : array;
    }

    public static ImmutableArray<T> AtLeastOne<T>(
        IEnumerable<T> items, [CallerArgumentExpression(nameof(items))] string? name = null)
    {
        ImmutableArray<T> array = WithoutNulls(items, name);
        return array.IsEmpty ? throw new ArgumentException("At least one is needed.", name) : array;
    }
}
