using System.Collections;

namespace Groundwork;

/// <summary>Numbers, points or vertices in native memory. Each read checks that they are still there.</summary>
public readonly unsafe struct NativeArray<T> : IReadOnlyList<T> where T : unmanaged
{
    private readonly Lease _lease;
    private readonly T* _items;

    internal NativeArray(Lease lease, T* items, int count)
    {
        _lease = lease;
        _items = items;
        Count = items == null ? 0 : count;
    }

    /// <inheritdoc/>
    public int Count { get; }

    /// <inheritdoc/>
    public T this[int index] => (uint)index < (uint)Count
        ? _lease.Keep(((T*)_lease.Checked(_items))[index])
        : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>
    /// The memory itself, with no copy. Only this call is checked, so finish with the span before
    /// its owner is disposed of, edited or forgotten.
    /// </summary>
    public ReadOnlySpan<T> AsSpan() => Count == 0 ? default : new(_lease.Checked(_items), Count);

    /// <summary>A copy that outlives the owner.</summary>
    public T[] ToArray() => _lease.Keep(AsSpan().ToArray());

    /// <summary>Copies the items to the start of the destination.</summary>
    public void CopyTo(Span<T> destination)
    {
        AsSpan().CopyTo(destination);
        _lease.Keep(0);
    }

    /// <summary>An enumerator that allocates nothing.</summary>
    public NativeList<T>.Enumerator GetEnumerator() =>
        new NativeList<T>(_lease, _items, Count, static (_, items, i) => ((T*)items)[i]).GetEnumerator();

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
