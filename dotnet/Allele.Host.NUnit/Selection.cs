using NUnit.Framework.Interfaces;

namespace Allele.Host.NUnit;

/// <summary>A filter that passes some tests and the suites above them.</summary>
internal sealed class Selection : ITestFilter
{
    private readonly HashSet<ITest> members = new(ReferenceEqualityComparer.Instance);

    public Selection(List<ITest> cases, int[] selection)
    {
        foreach (var position in selection)
        {
            var test = cases[position];
            while (test != null && members.Add(test))
            {
                test = test.Parent;
            }
        }
    }

    public bool Pass(ITest test) => members.Contains(test);

    /// <summary>Selecting an explicit test does not turn it on.</summary>
    public bool IsExplicitMatch(ITest test) => false;

    public TNode ToXml(bool recursive) => new("filter");

    public TNode AddToXml(TNode parentNode, bool recursive) => parentNode.AddElement("filter");
}
