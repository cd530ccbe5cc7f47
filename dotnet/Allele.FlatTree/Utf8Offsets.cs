namespace Allele.FlatTree;

/// <summary>Converts between Roslyn's offsets, in UTF-16 units, and allele's, in UTF-8 bytes.</summary>
internal sealed class Utf8Offsets
{
    private readonly int[] bytesBefore;

    public Utf8Offsets(string text)
    {
        bytesBefore = new int[text.Length + 1];
        for (var i = 0; i < text.Length; i++)
        {
            bytesBefore[i + 1] = bytesBefore[i] + (text[i] < 0x80 ? 1 : text[i] < 0x800 || char.IsSurrogate(text[i]) ? 2 : 3);
        }
    }

    public int ToUtf8(int offset) => bytesBefore[offset];

    public int ToUtf16(int offset) => Array.BinarySearch(bytesBefore, offset);
}
