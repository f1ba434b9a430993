namespace Groundwork.Tests;

internal static class HostTests
{
    public static void FilesComeFromTheHost()
    {
        var opened = new List<string>();
        var listed = new List<string>();
        string? OnDisk(string path) => path.StartsWith("päck/", StringComparison.Ordinal) ? "examples/levels/" + path[5..] : null;
        var host = new Host
        {
            ReadFile = path => File.Exists(OnDisk(path)) ? File.ReadAllBytes(OnDisk(path)!) : null,
            ListFolder = path =>
            {
                listed.Add(path);
                return ["cavern.tmx", "cavern.tsx"];
            },
            Opening = opened.Add,
        };
        using Level level = Level.Load("päck/cavern.tmx", new LoadOptions { Host = host });
        True(level.SolidTileCount > 0 && opened.Contains("päck/cavern.tsx") && listed.Count > 0);
    }

    public static void ACallbacksExceptionReachesTheCaller()
    {
        Throws<TimeoutException>(() => Level.Load("a.svg", new LoadOptions { Host = new Host { ReadFile = _ => throw new TimeoutException() } }));
        Throws<TimeoutException>(() => Recipe.Run(Bytes(Plain), new RecipeOptions { Progress = (_, _) => throw new TimeoutException() }));
        Throws<TimeoutException>(() => Tools.RunInParallel(8, _ => throw new TimeoutException()));
        Throws<TimeoutException>(() => Tools.RunInParallel(8, _ => { }, new Host { RunTasks = (_, _) => throw new TimeoutException() }));
    }

    public static void ATokenCancels()
    {
        using var source = new CancellationTokenSource();
        var host = new Host { Cancellation = source.Token };
        using Level level = LoadDrawing(new LoadOptions { Host = host });
        using Terrain terrain = Terrain.Create(level, new TerrainOptions { Host = host });
        source.Cancel();
        GC.Collect();
        Equal(source.Token, Throws<OperationCanceledException>(() => LoadDrawing(new LoadOptions { Host = host })).CancellationToken);
        Equal(source.Token, Throws<OperationCanceledException>(() => terrain.Carve(new Vec2(50, 100), 9)).CancellationToken);
    }

    public static void LimitsHold()
    {
        var host = new Host { Limits = new Limits { Objects = 1 } };
        Equal(Status.OverLimit, Throws<GroundworkException>(() => LoadDrawing(new LoadOptions { Host = host })).Status);
    }

    public static void TasksRunOnceOnEitherSidesThreads()
    {
        int runs = 0;
        void RunTasks(int count, Action<int> task)
        {
            runs++;
            Parallel.For(0, count, task);
        }
        foreach (Host host in new[] { new Host { Threads = 3 }, new Host { Threads = 3, RunTasks = RunTasks } })
        {
            int sum = 0;
            Tools.RunInParallel(100, i => Interlocked.Add(ref sum, i), host);
            Equal(4950, sum);
        }
        Equal(1, runs);
    }
}
