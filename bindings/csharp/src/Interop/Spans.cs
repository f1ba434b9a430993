namespace Groundwork;

internal static class Spans
{
    /// <summary>
    /// What to pin. Debian's Mono 6.8 declares a read-only span's indexer and GetPinnableReference
    /// with other signatures than the standard's, so neither can be called there.
    /// </summary>
    internal static ref T Start<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);
}
