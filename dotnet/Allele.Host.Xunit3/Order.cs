using System.Reflection;
using Xunit.Sdk;
using Xunit.v3;

namespace Allele.Host.Xunit3;

/// <summary>Gives every host the same order of tests, unless the user has chosen one.</summary>
internal sealed class Order : ITestCollectionOrderer
{
    private const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

    /// <summary>
    /// The tests of a class are sorted by ids that derive from the assembly's path, which differs between workers.
    /// xUnit takes the assembly's id from this file instead, if it is there.
    /// </summary>
    public static void FixTests(TestAssembly assembly)
    {
        var file = Path.ChangeExtension(assembly.Path, "uniqueid");
        if (!File.Exists(file))
        {
            var draft = $"{file}.{Environment.ProcessId}";
            File.WriteAllText(draft, UniqueIDGenerator.ForAssembly(assembly.OriginalPath, null));
            File.Move(draft, file, overwrite: true);
        }
    }

    /// <summary>The order in which they run, unless the user has chosen one.</summary>
    public static IEnumerable<ITestCase> Usual(List<ITestCase> tests) => tests
        .GroupBy(test => test.TestCollection.UniqueID).SelectMany(collection => collection)
        .GroupBy(test => test.TestClassName)
        .SelectMany(type => type.OrderBy(test => test.UniqueID, StringComparer.Ordinal)
            .GroupBy(test => test.TestMethodName))
        .SelectMany(method => method);

    /// <summary>Collections are sorted by string hashes, which differ between processes: any order is valid.</summary>
    public static void FixCollections(ITestFrameworkExecutor executor)
    {
        var property = typeof(XunitTestFrameworkExecutor)
            .GetProperty("TestAssembly", Hidden | BindingFlags.DeclaredOnly);
        if (executor is XunitTestFrameworkExecutor
            && property?.GetValue(executor) is XunitTestAssembly { TestCollectionOrderer: null } tests)
        {
            var fields = typeof(XunitTestAssembly).GetFields(Hidden);
            Array.Find(fields, field => field.FieldType == typeof(Lazy<ITestCollectionOrderer>))
                ?.SetValue(tests, new Lazy<ITestCollectionOrderer>(new Order()));
        }
    }

    public IReadOnlyCollection<TCollection> OrderTestCollections<TCollection>(
        IReadOnlyCollection<TCollection> testCollections)
        where TCollection : ITestCollection => testCollections;
}
