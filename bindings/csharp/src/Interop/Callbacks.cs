using System.Diagnostics.CodeAnalysis;

namespace Groundwork;

/// <summary>The functions that C calls. Each finds its C# object through its context.</summary>
[SuppressMessage("Design", "CA1031", Justification = "No exception may pass through C. Each is thrown again afterwards.")]
internal sealed unsafe class Callbacks(Arguments arguments)
{
    // C holds only their addresses, so the delegates must be held here.
    private static readonly List<Delegate> s_delegates = [];

    internal static readonly IntPtr Read = AddressOf<ReadFunction>(OnRead);
    internal static readonly IntPtr Release = AddressOf<ReleaseFunction>(OnRelease);
    internal static readonly IntPtr List = AddressOf<ListFunction>(OnList);
    internal static readonly IntPtr Opening = AddressOf<TextFunction>(OnOpening);
    internal static readonly IntPtr Cancelled = AddressOf<CancelledFunction>(OnCancelled);
    internal static readonly IntPtr Run = AddressOf<RunFunction>(OnRun);
    internal static readonly IntPtr Progress = AddressOf<ProgressFunction>(OnProgress);
    internal static readonly IntPtr Task = AddressOf<TaskFunction>(OnTask);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte ReadFunction(void* context, byte* path, gw_bytes* content);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void ReleaseFunction(void* context, gw_bytes content);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte ListFunction(void* context, byte* path, IntPtr add, void* names);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void TextFunction(void* context, byte* text);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte CancelledFunction(void* context);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void RunFunction(void* context, int count, IntPtr task, void* data);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte ProgressFunction(void* context, int done, int total);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void TaskFunction(void* data, int index);

    internal Host? Host { get; set; }

    internal Action<int, int>? ProgressAction { get; set; }

    internal Action<int>? TaskAction { get; set; }

    private bool HasFailed => arguments.HasFailed;

    private static IntPtr AddressOf<T>(T function) where T : Delegate
    {
        s_delegates.Add(function);
        return Marshal.GetFunctionPointerForDelegate(function);
    }

    /// <summary>Gives the action's answer as C's bool, and false if it throws.</summary>
    private static byte Guard(void* context, Func<Callbacks, bool> action)
    {
        Callbacks self = Arguments.Target<Callbacks>(context);
        try
        {
            return (byte)(action(self) ? 1 : 0);
        }
        catch (Exception exception)
        {
            self.Fail(exception);
            return 0;
        }
    }

    private static byte GuardAction(void* context, Action<Callbacks> action) => Guard(context, self =>
    {
        action(self);
        return true;
    });

    private static byte OnRead(void* context, byte* path, gw_bytes* content) => Guard(context, self =>
    {
        byte[]? file = self.Host!.ReadFile!(Utf8.Read(path));
        if (file is not null)
        {
            IntPtr copy = Marshal.AllocHGlobal(file.Length + 1);
            Marshal.Copy(file, 0, copy, file.Length);
            *content = Call.Bytes((byte*)copy, file.Length);
        }
        return file is not null;
    });

    private static void OnRelease(void* context, gw_bytes content) => Marshal.FreeHGlobal((IntPtr)content.data);

    private static byte OnList(void* context, byte* path, IntPtr add, void* names) => Guard(context, self =>
    {
        IEnumerable<string>? found = self.Host!.ListFolder!(Utf8.Read(path));
        TextFunction addName = Marshal.GetDelegateForFunctionPointer<TextFunction>(add);
        foreach (string name in found ?? [])
        {
            fixed (byte* text = Utf8.Terminated(name))
            {
                addName(names, text);
            }
        }
        return found is not null;
    });

    private static void OnOpening(void* context, byte* path) =>
        GuardAction(context, self => self.Host!.Opening!(Utf8.Read(path)));

    private static byte OnCancelled(void* context)
    {
        Callbacks self = Arguments.Target<Callbacks>(context);
        return (byte)(self.HasFailed || self.Host!.Cancellation.IsCancellationRequested ? 1 : 0);
    }

    // The library counts on every task having run, so those that a failed runner left run here.
    private static void OnRun(void* context, int count, IntPtr task, void* data)
    {
        TaskFunction run = Marshal.GetDelegateForFunctionPointer<TaskFunction>(task);
        bool[] done = new bool[count];
        void RunOnce(int index)
        {
            if (!done[index])
            {
                done[index] = true;
                run(data, index);
            }
        }
        GuardAction(context, self => self.Host!.RunTasks!(count, RunOnce));
        for (int i = 0; i < count; i++)
        {
            RunOnce(i);
        }
    }

    private static byte OnProgress(void* context, int done, int total) =>
        GuardAction(context, self => self.ProgressAction!(done, total));

    private static void OnTask(void* data, int index) => GuardAction(data, self => self.TaskAction!(index));

    private void Fail(Exception exception) => arguments.Fail(exception);
}
