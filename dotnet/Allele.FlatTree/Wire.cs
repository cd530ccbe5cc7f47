using System.Text;

namespace Allele.FlatTree;

/// <summary>Messages from and to allele: 32-bit integers, and byte strings and lists that begin with their length.</summary>
internal sealed class Wire(Stream requests, Stream replies)
{
    private readonly BinaryReader input = new(new BufferedStream(requests));
    private readonly BinaryWriter output = new(replies);

    public BinaryWriter Reply { get; } = new(new MemoryStream());

    public int ReadInt() => input.ReadInt32();

    public string ReadText() => Encoding.UTF8.GetString(input.ReadBytes(ReadInt()));

    public T[] ReadList<T>(Func<T> read) => Enumerable.Range(0, ReadInt()).Select(_ => read()).ToArray();

    /// <summary>Sends the reply so far as one byte string.</summary>
    public void Send()
    {
        var reply = (MemoryStream)Reply.BaseStream;
        output.Write((int)reply.Length);
        reply.WriteTo(output.BaseStream);
        output.Flush();
        reply.SetLength(0);
    }
}
