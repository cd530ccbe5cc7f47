using System.Collections;
using System.Reflection;

namespace Allele.Generators.Testing;

/// <summary>Searches all that an object keeps alive, nearest first. It reads fields, so no foreign code runs.</summary>
internal static class FieldWalk
{
    private const BindingFlags OwnFields =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>The paths to the objects for which <paramref name="kindOf"/> has a name. It stops at those.</summary>
    public static IEnumerable<(string Path, string Kind)> Find(object? root, Func<object, string?> kindOf)
    {
        if (root is null)
        {
            yield break;
        }
        var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
        var pending = new Queue<Visit>([new Visit(root, root.GetType().Name.Split('`')[0], null)]);
        while (pending.TryDequeue(out Visit? visit))
        {
            if (kindOf(visit.Value) is { } kind)
            {
                yield return (visit.Path(), kind);
            }
            else if (seen.Add(visit.Value))
            {
                foreach (var (segment, child) in Children(visit.Value))
                {
                    if (child is not null)
                    {
                        pending.Enqueue(new Visit(child, segment, visit));
                    }
                }
            }
        }
    }

    private static IEnumerable<(string Segment, object? Value)> Children(object value) => value switch
    {
        // Reflection objects lead into the runtime's caches, which the value does not own.
        MemberInfo or Assembly or Module => [],
        Array array when IsPlain(array.GetType().GetElementType()!) => [],
        Array array => array.Cast<object?>().Select((item, index) => ($"[{index}]", item)),
        _ => Fields(value.GetType()).Select(field => (Segment(field), field.GetValue(value))),
    };

    private static IEnumerable<FieldInfo> Fields(Type? type) =>
        type is null
            ? []
            : type.GetFields(OwnFields).Where(field => !IsPlain(field.FieldType)).Concat(Fields(type.BaseType));

    // A boxed number or pointer has a field of its own type, which would be boxed again without end.
    private static bool IsPlain(Type type) => type.IsPrimitive || type.IsPointer || type.IsFunctionPointer;

    private static string Segment(FieldInfo field)
    {
        // Items[2] says more than Items._items[2].
        if (field.FieldType.IsArray && field.DeclaringType!.IsAssignableTo(typeof(IEnumerable)))
        {
            return "";
        }
        // The compiler calls the field of a property or captured parameter <Name>suffix.
        return "." + (field.Name.Split('<', '>') is ["", { Length: > 0 } name, _] ? name : field.Name);
    }

    // Linked to its parent, since the paths of a long chain would take quadratic space.
    private sealed class Visit(object value, string segment, Visit? parent)
    {
        private readonly string segment = segment;
        private readonly Visit? parent = parent;

        public object Value => value;

        public string Path()
        {
            var segments = new Stack<string>();
            for (Visit? visit = this; visit is not null; visit = visit.parent)
            {
                segments.Push(visit.segment);
            }
            return string.Concat(segments);
        }
    }
}
