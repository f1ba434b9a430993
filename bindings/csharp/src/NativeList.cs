using System.Collections;

namespace Groundwork;

internal unsafe delegate T ItemReader<out T>(Lease lease, void* items, int index);

/// <summary>A list in native memory. Each read checks that it is still there.</summary>
public readonly unsafe struct NativeList<T> : IReadOnlyList<T>
{
    private readonly void* _items;
    private readonly ItemReader<T> _read;

    internal NativeList(Lease lease, void* items, int count, ItemReader<T> read)
    {
        Lease = lease;
        _items = items;
        _read = read;
        Count = items == null ? 0 : count;
    }

    /// <inheritdoc/>
    public int Count { get; }

    internal Lease Lease { get; }

    internal void* Raw => Lease.Checked(_items);

    /// <inheritdoc/>
    public T this[int index] => (uint)index < (uint)Count
        ? Lease.Keep(_read(Lease, Raw, index))
        : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>An enumerator that allocates nothing.</summary>
    public Enumerator GetEnumerator() => new(this);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Walks the list from its start.</summary>
    public struct Enumerator : IEnumerator<T>
    {
        private readonly NativeList<T> _list;
        private int _index = -1;

        internal Enumerator(NativeList<T> list) => _list = list;

        /// <inheritdoc/>
        public readonly T Current => _list[_index];

        readonly object? IEnumerator.Current => Current;

        /// <inheritdoc/>
        public bool MoveNext() => ++_index < _list.Count;

        /// <inheritdoc/>
        public void Reset() => _index = -1;

        /// <inheritdoc/>
        public readonly void Dispose()
        {
        }
    }
}
