using System.Runtime.CompilerServices;
using System.Text;

namespace Groundwork.Tests;

/// <summary>Assertions, and the levels that several tests share.</summary>
internal static class Check
{
    /// <summary>Ground whose top is at y = 100, a pillar on it, a crate and a start.</summary>
    public const string Drawing = """
        <svg xmlns="http://www.w3.org/2000/svg" width="400" height="200">
          <rect y="100" width="400" height="100" fill="#406020"/>
          <rect x="300" y="20" width="10" height="80" fill="#406020"/>
          <rect id="Kiste größe 📦 dynamic loot=3" x="20" y="20" width="32" height="32" fill="red"/>
          <circle id="start" cx="100" cy="80" r="5"/>
        </svg>
        """;

    /// <summary>Stone up to y = 10.</summary>
    public const string Plain = """
        {"format": "groundwork-recipe", "version": 1, "size": [32, 32, 32], "seed": 7,
         "materials": [{"name": "stone", "color": "#888888"}, {"name": "moss", "color": "#44aa44"}],
         "procedures": [{"type": "heightmap", "material": "stone", "base": 10, "amplitude": 0}]}
        """;

    /// <summary>Stone up to y = 10, under water up to 12.</summary>
    public const string Shallows = """
        {"format": "groundwork-recipe", "version": 1, "size": [64, 32, 32],
         "materials": [{"name": "water"}, {"name": "stone"}],
         "procedures": [{"type": "heightmap", "material": "stone", "base": 10, "amplitude": 0},
                        {"type": "water", "material": "water", "level": 12}]}
        """;

    public static string Folder { get; } =
        Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;

    public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

    public static Level LoadDrawing(LoadOptions? options = null) => Level.Load(Bytes(Drawing), null, options);

    /// <summary>A wall from top to bottom, with a door from y = 200 to 260.</summary>
    public static Level LoadRooms(LoadOptions? options = null) => Level.Load(Bytes("""
        <svg xmlns="http://www.w3.org/2000/svg" width="320" height="320">
          <path d="M150 0h20v200h-20zM150 260h20v60h-20z"/>
          <rect id="door static material=glass" x="150" y="200" width="20" height="60"/>
        </svg>
        """), null, options);

    /// <summary>A floor at y = 300, with an open gate and a step up to 240.</summary>
    public static Level LoadStep() => Level.Load(Bytes("""
        <svg xmlns="http://www.w3.org/2000/svg" width="320" height="320">
          <path d="M0 300H200V240H320V320H0z"/>
          <rect id="gate sensor" x="100" width="20" height="300"/>
        </svg>
        """));

    public static Terrain MakeTerrain()
    {
        using Level level = LoadDrawing();
        return Terrain.Create(level);
    }

    public static Volume MakeVolume(string recipe = Plain, VolumeOptions? options = null)
    {
        using Level level = Recipe.Run(Bytes(recipe));
        return Volume.Create(level, options);
    }

    public static string Write(string name, string text)
    {
        string path = Path.Combine(Folder, name);
        File.WriteAllText(path, text);
        return path;
    }

    public static WatchEvent AwaitEvent(Watcher watcher)
    {
        WatchEvent happened = WatchEvent.Nothing;
        True(SpinWait.SpinUntil(() => (happened = watcher.Poll()) != WatchEvent.Nothing, TimeSpan.FromSeconds(30)));
        return happened;
    }

    public static void True(bool holds, string what = "It is not so", [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"line {line}: {what}");
        }
    }

    public static void Equal<T>(T expected, T found, [CallerLineNumber] int line = 0) =>
        True(Equals(expected, found), $"expected {expected}, found {found}", line);

    public static void Near(double expected, double found, double margin, [CallerLineNumber] int line = 0) =>
        True(Math.Abs(expected - found) <= margin, $"expected {expected}, found {found}", line);

    public static T Throws<T>(Func<object?> action, [CallerLineNumber] int line = 0) where T : Exception =>
        Throws<T>(() => { _ = action(); }, line);

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"line {line}: expected {typeof(T).Name}");
    }
}
