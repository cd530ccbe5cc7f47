using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Allele.Compiler;

/// <summary>Messages on descriptor 3: 32-bit integers, and byte strings and lists that begin with their length.</summary>
internal sealed class Wire
{
    private readonly BinaryReader input;
    private readonly BinaryWriter output;

    public Wire()
    {
        var socket = new FileStream(new SafeFileHandle(3, ownsHandle: false), FileAccess.ReadWrite, bufferSize: 0);
        input = new BinaryReader(new BufferedStream(socket));
        output = new BinaryWriter(socket);
    }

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
        reply.SetLength(0);
    }
}
