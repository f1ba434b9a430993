using System.Text;

namespace Groundwork;

internal static unsafe class Utf8
{
    /// <summary>The size of a buffer on the stack that holds most names.</summary>
    internal const int ShortSize = 256;

    internal static string Read(byte* text) => ReadOptional(text) ?? "";

    internal static string? ReadOptional(byte* text) => text == null ? null : Marshal.PtrToStringUTF8((IntPtr)text);

    internal static byte[] Terminated(string text) => Terminated(text, default).ToArray();

    /// <summary>The text and a zero byte, in the buffer if they fit.</summary>
    internal static Span<byte> Terminated(string text, Span<byte> buffer)
    {
        if (text is null)
        {
            throw new ArgumentNullException(nameof(text));
        }
        if (text.AsSpan().IndexOf('\0') >= 0)
        {
            throw new ArgumentException("A name or a path cannot hold the character U+0000.", nameof(text));
        }
        int size = Encoding.UTF8.GetByteCount(text) + 1;
        Span<byte> bytes = size <= buffer.Length ? buffer[..size] : new byte[size];
        bytes[Encoding.UTF8.GetBytes(text, bytes)] = 0;
        return bytes;
    }
}
