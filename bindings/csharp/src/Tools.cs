namespace Groundwork;

/// <summary>What a build tool or an editor needs around its calls.</summary>
public static unsafe class Tools
{
    /// <summary>The version of the native library, such as "0.1.0".</summary>
    public static string Version => Utf8.Read(gw_version());

    /// <summary>The format that a path's extension names.</summary>
    public static Format FormatOfPath(string path)
    {
        using var call = new Call();
        return gw_format_of_path(call.Text(path));
    }

    /// <summary>Writes any bytes. The file appears whole or not at all.</summary>
    public static void SaveBytes(ReadOnlySpan<byte> content, string path)
    {
        using var call = new Call();
        fixed (byte* data = &content.Start())
        {
            call.Check(gw_save_bytes(Call.Bytes(data, content.Length), call.Text(path), call.Error));
        }
    }

    /// <summary>Throws if a file could not now be saved at the path, or would replace a protected one.</summary>
    public static void CheckDestination(string path, IEnumerable<string> protectedFiles)
    {
        using var call = new Call();
        string[] files = protectedFiles.ToArray();
        call.Check(gw_check_destination(call.Text(path), call.Texts(files), files.Length, call.Error));
    }

    /// <summary>A first materials file for a PNG or an Aseprite file, as JSON.</summary>
    public static string SuggestMaterials(string path, Host? host = null)
    {
        using var call = new Call();
        return call.OwnText(gw_suggest_materials(call.Text(path), call.Pass(host), call.Error));
    }

    /// <summary>The word that was most likely meant, or null if none is close.</summary>
    public static string? SuggestWord(string typed, IEnumerable<string> words)
    {
        using var call = new Call();
        string[] all = words.ToArray();
        return Utf8.ReadOptional(gw_suggest_word(call.Text(typed), call.Texts(all), all.Length));
    }

    /// <summary>Calls the task once for each index below the count, as the library runs its own tasks.</summary>
    public static void RunInParallel(int count, Action<int> task, Host? host = null)
    {
        using var call = new Call();
        var callbacks = new Callbacks(call.Arguments) { TaskAction = task ?? throw new ArgumentNullException(nameof(task)) };
        gw_run_in_parallel(call.Pass(host), count, Callbacks.Task, call.Arguments.Context(callbacks));
        call.Check(true);
    }
}
