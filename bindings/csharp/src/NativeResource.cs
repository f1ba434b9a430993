namespace Groundwork;

/// <summary>
/// Something that holds native memory. Once it is disposed of, it and all its parts throw
/// <see cref="ObjectDisposedException"/>. The garbage collector frees one that is forgotten.
/// </summary>
public abstract unsafe class NativeResource : IDisposable
{
    private protected NativeResource(NativeHandle handle) => Handle = handle;

    internal NativeHandle Handle { get; }

    internal Lease Lease => new(Handle);

    /// <summary>For a part that the next edit, remesh, step or query may replace.</summary>
    internal Lease UntilChange => new(Handle, Handle.Version);

    private protected void* Address => Lease.Checked((void*)Handle.DangerousGetHandle());

    /// <summary>Frees it. This does nothing to one that belongs to another, such as a watcher's level.</summary>
    public void Dispose()
    {
        if (Handle.Arguments is not null)
        {
            Handle.Dispose();
        }
        GC.SuppressFinalize(this);
    }

    private protected Pin Pin() => new(Handle);

    /// <summary>For a call that ends the parts that were handed out with <see cref="UntilChange"/>.</summary>
    private protected Pin PinToChange()
    {
        Handle.Change();
        return Pin();
    }
}
