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

    /// <summary>For a part that the next edit, remesh or step may replace.</summary>
    internal Lease UntilChange => new(Handle, Handle.Version);

    private protected void* Address => Lease.Checked((void*)Handle.DangerousGetHandle());

    /// <summary>Frees it. This does nothing to a level that belongs to a watcher or a terrain.</summary>
    public void Dispose()
    {
        if (Handle.Arguments is not null)
        {
            Handle.Dispose();
        }
        GC.SuppressFinalize(this);
    }

    private protected Pin Pin() => new(Handle);
}
