using System.Runtime.ExceptionServices;

namespace Groundwork;

/// <summary>
/// The native copies of a call's arguments. The library may keep pointers to them, so they are
/// freed with the call's result.
/// </summary>
internal sealed unsafe class Arguments : IDisposable
{
    private readonly List<IntPtr> _blocks = [];
    private readonly List<Pin> _pins = [];
    private readonly List<GCHandle> _contexts = [];
    private readonly List<object> _targets = [];
    private ExceptionDispatchInfo? _failure;

    internal List<Lease> Needs { get; } = [];

    internal Host? Host { get; set; }

    /// <summary>That of the terrain or volume that the call edited, if any.</summary>
    internal object? EditLock { get; set; }

    internal bool HasFailed => Volatile.Read(ref _failure) is not null;

    internal static T Target<T>(void* context) => (T)GCHandle.FromIntPtr((IntPtr)context).Target!;

    internal T* Allocate<T>(int count) where T : unmanaged
    {
        _blocks.Add(Marshal.AllocHGlobal(checked(Math.Max(count, 1) * sizeof(T))));
        return (T*)_blocks[^1];
    }

    /// <summary>A callback's context. It is weak, since a callback may refer to the result.</summary>
    internal void* Context(object target)
    {
        _targets.Add(target);
        _contexts.Add(GCHandle.Alloc(target, GCHandleType.Weak));
        return (void*)GCHandle.ToIntPtr(_contexts[^1]);
    }

    /// <summary>Keeps memory from being freed if it can, and otherwise notes the need for it.</summary>
    internal void Keep(Lease lease)
    {
        _pins.Add(new Pin(lease.Handle));
        if (lease.EndsOnChange || lease.Handle.Arguments is null)
        {
            Needs.Add(lease);
        }
        Needs.AddRange(lease.Handle.Needs);
    }

    /// <summary>An exception cannot pass through C, so it waits here until the call returns.</summary>
    internal void Fail(Exception exception) =>
        Interlocked.CompareExchange(ref _failure, ExceptionDispatchInfo.Capture(exception), null);

    /// <summary>Throws what a callback threw. A result uses the services of those that it keeps.</summary>
    internal void ThrowIfFailed()
    {
        Interlocked.Exchange(ref _failure, null)?.Throw();
        foreach (Pin pin in _pins)
        {
            pin.Handle.Arguments?.ThrowIfFailed();
        }
    }

    public void Dispose()
    {
        _blocks.ForEach(Marshal.FreeHGlobal);
        _contexts.ForEach(context => context.Free());
        _pins.ForEach(pin => pin.Dispose());
    }
}
