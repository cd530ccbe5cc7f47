using System.Text;

namespace Allele.FlatTree;

/// <summary>Byte strings and lists that begin with their length as a 32-bit integer.</summary>
internal static class Writing
{
    public static void WriteBytes(this BinaryWriter writer, byte[] bytes)
    {
        writer.Write(bytes.Length);
        writer.Write(bytes);
    }

    public static void WriteText(this BinaryWriter writer, string text) => writer.WriteBytes(Encoding.UTF8.GetBytes(text));

    public static void WriteList<T>(this BinaryWriter writer, IReadOnlyCollection<T> items, Action<T> write)
    {
        writer.Write(items.Count);
        foreach (var item in items)
        {
            write(item);
        }
    }
}
