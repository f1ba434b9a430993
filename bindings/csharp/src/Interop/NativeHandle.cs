namespace Groundwork;

/// <summary>A result of the library, and all that must outlive it.</summary>
internal sealed unsafe class NativeHandle : SafeHandle
{
    private volatile bool _disposed;

    /// <summary>A result that this handle frees.</summary>
    internal NativeHandle(void* result, Arguments arguments)
        : base(IntPtr.Zero, ownsHandle: true)
    {
        SetHandle((IntPtr)result);
        Arguments = arguments;
        Needs = arguments.Needs.ToArray();
    }

    /// <summary>Memory that belongs to something else, or to nobody.</summary>
    internal NativeHandle(void* address, params Lease[] needs)
        : base(IntPtr.Zero, ownsHandle: false)
    {
        SetHandle((IntPtr)address);
        Needs = needs;
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>Those of the call that made it. Null if the memory is not its own.</summary>
    internal Arguments? Arguments { get; }

    /// <summary>Memory that it points into and cannot keep from being freed.</summary>
    internal Lease[] Needs { get; }

    /// <summary>Rises whenever a call may have freed or replaced a part of it.</summary>
    internal long Version { get; private set; } = 1;

    /// <summary>For a report, the state of what was edited just after that edit.</summary>
    internal Lease Borrowed { get; set; }

    /// <summary>Held during an edit, and while the result of one is freed.</summary>
    internal object EditLock { get; } = new();

    internal void Change() => Version++;

    internal void Check()
    {
        if (_disposed)
        {
            throw new ObjectDisposedException(null, "What this belongs to has been disposed of, or reloaded.");
        }
        foreach (Lease need in Needs)
        {
            need.Check();
        }
    }

    protected override void Dispose(bool disposing)
    {
        _disposed = true;
        base.Dispose(disposing);
    }

    protected override bool ReleaseHandle()
    {
        lock (Arguments?.EditLock ?? EditLock)
        {
            gw_free((void*)handle);
        }
        Arguments?.Dispose();
        return true;
    }
}
