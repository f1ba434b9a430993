// Loads a level, blasts the ground below its start, and does so again whenever the level is saved.
//
//   dotnet run -- LEVEL [LOADS]     stops after that many loads, or else at Ctrl+C
using System.Globalization;
using Groundwork;

if (args.Length == 0)
{
    Console.Error.WriteLine("Name a level, such as hill.svg.");
    return 2;
}
int loadsLeft = args.Length > 1 ? int.Parse(args[1], CultureInfo.InvariantCulture) : int.MaxValue;

using Watcher watcher = Watcher.Watch(args[0]);
while (loadsLeft > 0)
{
    switch (watcher.Poll())
    {
        case WatchEvent.Loaded:
            Blast(watcher.Level!);
            loadsLeft--;
            break;
        case WatchEvent.Failed:
            Console.Error.WriteLine(watcher.Error!.Message);
            if (watcher.Level is null)
            {
                return 1;
            }
            break;
        default:
            Thread.Sleep(16); // a game would draw its frame here
            break;
    }
}
return 0;

static void Blast(Level level)
{
    Console.WriteLine($"Loaded {level.Bodies.Count} bodies and {level.Entities.Count} entities.");
    using Terrain terrain = Terrain.Create(level);
    Vec2 start = level.FindEntity("start")?.Position ?? level.Bounds.Min;
    Vec2 bottom = start with { Y = level.Bounds.Max.Y };
    if (!terrain.CastRay(start, bottom, out Hit before))
    {
        Console.WriteLine("There is no ground below the start.");
        return;
    }
    using EditReport report = terrain.Carve(before.Point, 24);
    double ground = terrain.CastRay(start, bottom, out Hit after) ? after.Point.Y : bottom.Y;
    Console.WriteLine($"The ground was at {before.Point.Y:F0}, and is now at {ground:F0}.");
    Console.WriteLine($"{report.Changes.Count} chunks have new colliders.");
}
