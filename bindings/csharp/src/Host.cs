namespace Groundwork;

/// <summary>
/// The services that a call may use. Each that is left unset is the system's own. An exception from
/// one of them stops the call, and is thrown again to its caller.
/// </summary>
public sealed unsafe class Host
{
    /// <summary>Gives the bytes at a path, or null if there is no such file.</summary>
    public Func<string, byte[]?>? ReadFile { get; set; }

    /// <summary>Gives the names in one of <see cref="ReadFile"/>'s folders, or null if there is no such folder.</summary>
    public Func<string, IEnumerable<string>?>? ListFolder { get; set; }

    /// <summary>Is told of each file just before it is read, or looked for in vain.</summary>
    public Action<string>? Opening { get; set; }

    /// <summary>Calls the task once for each index below the count, on any threads, and waits for them all.</summary>
    public Action<int, Action<int>>? RunTasks { get; set; }

    /// <summary>Ends a call with an <see cref="OperationCanceledException"/>.</summary>
    public CancellationToken Cancellation { get; set; }

    /// <summary>The most tasks at once; 0 is one for each core. Results never depend on it.</summary>
    public int Threads { get; set; }

    /// <summary>The most that an input may ask for; null for the defaults.</summary>
    public Limits? Limits { get; set; }

    /// <summary>An engine's native allocator: the two members of C's gw_allocator.</summary>
    public (IntPtr Resize, IntPtr Context) Allocator { get; set; }

    internal gw_host* ToNative(Call call)
    {
        // A result may use the services later, when this object has been changed.
        var copy = (Host)MemberwiseClone();
        call.Arguments.Host = copy;
        void* context = call.Arguments.Context(new Callbacks(call.Arguments) { Host = copy });
        gw_host_extension* extension = call.Store(default(gw_host_extension));
        gw_init_host_extension(extension, (nuint)sizeof(gw_host_extension));
        gw_host* host = call.Store(new gw_host { threads = Threads, limits = call.Pass(Limits), reserved = extension });
        host->allocator = new() { resize = Allocator.Resize, context = (void*)Allocator.Context };
        extension->canceller = new() { cancelled = Callbacks.Cancelled, context = context };
        if (ReadFile is not null)
        {
            host->reader = new() { read = Callbacks.Read, release = Callbacks.Release, context = context };
        }
        if (ListFolder is not null)
        {
            extension->lister = new() { list = Callbacks.List, context = context };
        }
        if (Opening is not null)
        {
            host->observer = new() { opening = Callbacks.Opening, context = context };
        }
        if (RunTasks is not null)
        {
            host->runner = new() { run = Callbacks.Run, context = context };
        }
        return host;
    }
}
