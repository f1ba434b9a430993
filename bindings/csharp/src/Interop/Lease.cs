namespace Groundwork;

/// <summary>
/// The right to read a handle's memory: for as long as the handle lasts or, given a version, only
/// until the handle next changes. Every view holds one, and checks it before each read.
/// </summary>
internal readonly unsafe struct Lease(NativeHandle handle, long version = 0)
{
    internal NativeHandle Handle => handle ?? throw new InvalidOperationException("This is a default value, which refers to nothing.");

    internal Lease Borrowed => Handle.Borrowed;

    internal bool EndsOnChange => version != 0;

    internal void Check()
    {
        Handle.Check();
        if (EndsOnChange && version != handle.Version)
        {
            throw new ObjectDisposedException(null, "An edit, remesh, step or query has replaced this; get it again.");
        }
    }

    internal void* Checked(void* address)
    {
        Check();
        return address;
    }

    /// <summary>Keeps the finalizer from freeing the memory while the value is being read.</summary>
    internal T Keep<T>(T value)
    {
        GC.KeepAlive(handle);
        return value;
    }
}

/// <summary>Puts off the freeing of a handle until the end of a call. It allocates nothing.</summary>
internal readonly struct Pin : IDisposable
{
    internal Pin(NativeHandle handle)
    {
        bool added = false;
        handle.DangerousAddRef(ref added);
        Handle = handle;
    }

    internal NativeHandle Handle { get; }

    public void Dispose() => Handle.DangerousRelease();
}
