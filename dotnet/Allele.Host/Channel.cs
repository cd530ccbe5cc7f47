using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Allele.Host;

/// <summary>
/// Lines on descriptor 3. A clone finds another socket there, so this uses plain reads and writes: the Socket class
/// would register it with an epoll instance that all clones share.
/// </summary>
internal sealed class Channel
{
    public const int Descriptor = 3;
    private const int SetDescriptorFlags = 2;
    private const int CloseOnExec = 1;

    private readonly FileStream stream = new(new SafeFileHandle(Descriptor, false), FileAccess.ReadWrite, 0);
    private byte[] input = new byte[4096];
    private int filled;

    public Channel()
    {
        // A test's child process must not keep the socket open after the host has ended.
        _ = fcntl(Descriptor, SetDescriptorFlags, CloseOnExec);
    }

    /// <summary>Makes text safe to send as one field.</summary>
    public static string Field(string text)
    {
        var characters = text.ToCharArray();
        for (var i = 0; i < characters.Length; i++)
        {
            if (char.IsControl(characters[i]))
            {
                characters[i] = ' ';
            }
        }
        return new string(characters);
    }

    public void Send(string line)
    {
        try
        {
            stream.Write(Encoding.UTF8.GetBytes(line + "\n"));
        }
        catch (IOException)
        {
            Exit();
        }
    }

    public string Receive()
    {
        int end;
        while ((end = Array.IndexOf(input, (byte)'\n', 0, filled)) < 0)
        {
            Fill();
        }
        var line = Encoding.UTF8.GetString(input, 0, end);
        filled -= end + 1;
        Array.Copy(input, end + 1, input, 0, filled);
        return line;
    }

    private void Fill()
    {
        if (filled == input.Length)
        {
            Array.Resize(ref input, filled * 2);
        }
        try
        {
            var count = stream.Read(input, filled, input.Length - filled);
            if (count == 0)
            {
                Exit();
            }
            filled += count;
        }
        catch (IOException)
        {
            Exit();
        }
    }

    // Not Environment.Exit: its handlers may wait for a run that was abandoned, and nobody is left to end the host.
    private static void Exit() => _exit(0);

    [DllImport("libc")]
    private static extern int fcntl(int descriptor, int command, int argument);

    [DllImport("libc")]
    private static extern void _exit(int status);
}
