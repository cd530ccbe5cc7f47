using System.Reflection;
using Microsoft.CodeAnalysis.CodeActions;

namespace Allele.Generators.Testing;

/// <summary>Reads the members of a group of code actions, which Roslyn 4.8 does not make public.</summary>
internal static class NestedActions
{
    private static readonly PropertyInfo Members =
        typeof(CodeAction).GetProperty("NestedActions")
        ?? typeof(CodeAction).GetProperty("NestedCodeActions", BindingFlags.Instance | BindingFlags.NonPublic)!;

    public static ImmutableArray<CodeAction> Of(CodeAction action) =>
        (ImmutableArray<CodeAction>)Members.GetValue(action)!;
}
