using System.Text;

namespace Groundwork;

/// <summary>
/// One call of a function that can fail. It passes arguments, turns the error into an exception,
/// and wraps the result. The overloads of Use, Keep, Edit, Pass and Own for each type are generated.
/// </summary>
internal sealed unsafe partial class Call : IDisposable
{
    private readonly List<Pin> _pins = [];
    private bool _adopted;

    internal Call()
    {
        Error = (gw_error*)Marshal.AllocHGlobal(sizeof(gw_error));
        *Error = default;
    }

    internal gw_error* Error { get; }

    internal Arguments Arguments { get; } = new();

    internal static gw_bytes Bytes(byte* data, int size) => new() { data = data, size = (nuint)size };

    /// <summary>For memory that the call reads.</summary>
    internal void Use(Lease lease)
    {
        lease.Check();
        _pins.Add(new Pin(lease.Handle));
        foreach (Lease need in lease.Handle.Needs)
        {
            Use(need);
        }
    }

    /// <summary>For memory that the result points into.</summary>
    internal void Keep(Lease lease)
    {
        Use(lease);
        Arguments.Keep(lease);
    }

    /// <summary>
    /// For what the call changes. The result shares counted memory with it, so the finalizer's
    /// thread must not free one such result while the next is being made.
    /// </summary>
    internal void Edit(Lease lease)
    {
        Keep(lease);
        Monitor.Enter(lease.Handle.EditLock);
        Arguments.EditLock = lease.Handle.EditLock;
    }

    /// <summary>For a report whose chunks and bodies are read, which a later edit would have freed.</summary>
    internal gw_edit_report* UseLatest(EditReport report)
    {
        Use(LeaseOf(report).Borrowed);
        return Use(report);
    }

    /// <summary>For the report that something made of a terrain is to follow. Null stands for all edits.</summary>
    internal gw_edit_report* Follow(EditReport? report, Terrain? terrain)
    {
        if (report is not null && report.Lease.Borrowed.Handle != terrain?.Handle)
        {
            throw new ArgumentException("This was not made of the terrain that gave the report.", nameof(report));
        }
        return report is null ? null : UseLatest(report);
    }

    internal gw_host* Pass(Host? host) => host is null ? null : host.ToNative(this);

    internal T* Store<T>(T value) where T : unmanaged
    {
        T* copy = Arguments.Allocate<T>(1);
        *copy = value;
        return copy;
    }

    internal T* StoreOptional<T>(T? value) where T : unmanaged => value is T given ? Store(given) : null;

    internal T* Copy<T>(IEnumerable<T> values) where T : unmanaged
    {
        T[] array = values as T[] ?? values.ToArray();
        T* copy = Arguments.Allocate<T>(array.Length);
        array.CopyTo(new Span<T>(copy, array.Length));
        return copy;
    }

    internal gw_brush Brush(ReadOnlySpan<Vec2> points, double radius) =>
        new() { points = Copy(points.ToArray()), count = points.Length, radius = radius };

    internal byte* Text(string text) => Copy(Utf8.Terminated(text));

    internal byte* OptionalText(string? text) => text is null ? null : Text(text);

    internal byte** Texts(IEnumerable<string> texts) => (byte**)Copy(texts.Select(text => (IntPtr)Text(text)));

    internal void Check(bool succeeded)
    {
        Arguments.ThrowIfFailed();
        Host? host = Arguments.Host;
        foreach (Pin pin in _pins)
        {
            pin.Handle.Arguments?.ThrowIfFailed();
            host ??= pin.Handle.Arguments?.Host;
        }
        if (!succeeded)
        {
            throw GroundworkException.From(Error, host);
        }
    }

    internal NativeHandle Adopt(void* result)
    {
        try
        {
            Check(result != null);
        }
        catch
        {
            gw_free(result);
            throw;
        }
        _adopted = true;
        return new NativeHandle(result, Arguments);
    }

    internal byte[] OwnBytes(gw_bytes* result)
    {
        using NativeHandle handle = Adopt(result);
        return new ReadOnlySpan<byte>(result->data, checked((int)result->size)).ToArray();
    }

    internal string OwnText(gw_bytes* result) => Encoding.UTF8.GetString(OwnBytes(result));

    public void Dispose()
    {
        if (Arguments.EditLock is not null)
        {
            Monitor.Exit(Arguments.EditLock);
        }
        Marshal.FreeHGlobal((IntPtr)Error);
        _pins.ForEach(pin => pin.Dispose());
        if (!_adopted)
        {
            Arguments.Dispose();
        }
    }

    private static Lease LeaseOf(NativeResource resource) =>
        (resource ?? throw new ArgumentNullException(nameof(resource))).Lease;
}
