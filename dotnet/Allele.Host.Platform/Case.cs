using System.Reflection;
using Microsoft.Testing.Platform.Extensions.Messages;

namespace Allele.Host.Platform;

/// <summary>A discovered test.</summary>
internal sealed class Case
{
    private readonly TestNode node;

    public Case(TestNode node, TestAssembly assembly)
    {
        this.node = node;
        Uid = node.Uid;
        Name = node.DisplayName;
        // MSTest 3 gives nothing better than a name with its arguments.
        Method = Name.Split(" (")[0];
        if (node.Properties.SingleOrDefault<TestMethodIdentifierProperty>() is { } id)
        {
            var type = string.IsNullOrEmpty(id.Namespace) ? id.TypeName : $"{id.Namespace}.{id.TypeName}";
            Method = $"{type}.{id.MethodName}";
            Source = assembly.FindMethod(type, id.MethodName);
            IsExplicit = Source != null && (IsMarkedExplicit(Source) || IsMarkedExplicit(Source.ReflectedType!));
        }
    }

    public TestNodeUid Uid { get; }

    public string Method { get; }

    public string Name { get; }

    public MethodInfo? Source { get; }

    /// <summary>TUnit would run such a test if it were selected, and its node does not tell.</summary>
    public bool IsExplicit { get; }

    public IEnumerable<(string, string)> Properties() =>
    [
        ("FullyQualifiedName", Method),
        ("ClassName", Method[..Math.Max(0, Method.LastIndexOf('.'))]),
        ("Name", Name),
        // A category is a key without a value.
        .. node.Properties.OfType<TestMetadataProperty>().Select(trait =>
            string.IsNullOrEmpty(trait.Value) ? ("TestCategory", trait.Key) : (trait.Key, trait.Value)),
    ];

    private static bool IsMarkedExplicit(MemberInfo member) =>
        member.CustomAttributes.Any(attribute => attribute.AttributeType.Name == "ExplicitAttribute");
}
