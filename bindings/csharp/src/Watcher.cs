namespace Groundwork;

public sealed unsafe partial class Watcher
{
    private Level? _previous;

    /// <summary>The last good level, or null if there has been none. It belongs to the watcher.</summary>
    public Level? Level { get; private set; }

    /// <summary>Why the last load failed, or null if it did not.</summary>
    public GroundworkException? Error { get; private set; }

    /// <summary>Watches a source and every file that it reads. Nothing is loaded until the first poll.</summary>
    public static Watcher Watch(string path, LoadOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_watch_level(call.Text(path), call.Pass(options), call.Error));
    }

    /// <summary>
    /// Call it once a frame. After a load, the level before lasts until the next poll. A bad save
    /// throws nothing: it sets <see cref="Error"/>, and the last good level stays.
    /// </summary>
    public WatchEvent Poll()
    {
        using Pin pin = Pin();
        _previous?.Handle.Dispose();
        _previous = null;
        gw_error error;
        WatchEvent happened = gw_poll_watcher(Raw, &error);
        if (happened == WatchEvent.Loaded)
        {
            _previous = Level;
            Level = new Level(new NativeHandle(gw_watched_level(Raw), Lease));
            Error = null;
        }
        else if (happened == WatchEvent.Failed)
        {
            Error = new GroundworkException(&error);
        }
        Handle.Arguments?.ThrowIfFailed();
        return happened;
    }
}
