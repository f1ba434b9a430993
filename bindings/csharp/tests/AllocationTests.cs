namespace Groundwork.Tests;

internal static class AllocationTests
{
    public static void TheMeasureSeesAnAllocation() => True(BytesAllocatedBy(() => new string('x', 9).Length) > 0);

    public static void TerrainQueriesAllocateNothing()
    {
        using Terrain terrain = MakeTerrain();
        Ball ball = new(new Vec2(100, 50), 4);
        Equal(0, BytesAllocatedBy(() =>
        {
            terrain.Step(ref ball, 0.01);
            bool all = terrain.CastRay(new(100, 0), new(100, 150), out Hit hit)
                && terrain.SweepCircle(new(100, 0), new(100, 150), 4, out hit)
                && terrain.OverlapCircle(new(100, 99), 4, out hit)
                && terrain.SurfaceNear(new(100, 99), 4, out hit)
                && terrain.SweepWithBodies(new(100, 0), new(100, 150), 4, out hit) == 0
                && terrain.MaterialAt(new(100, 150)) == hit.Material;
            return all ? terrain.GetMaterial(hit.Material).Friction + terrain.GetChunk(0)!.Value.Pieces.Count : 0;
        }));
    }

    public static void VolumeQueriesAllocateNothing()
    {
        using Volume volume = MakeVolume();
        Equal(0, BytesAllocatedBy(() => volume.CastRay(new(9, 30, 9), new(9, 0, 9), out VolumeHit hit)
            && volume.OverlapSphere(hit.Point, 1, out hit) ? 1 + volume.MaterialAt(new(9, 1, 9)) : 0));
    }

    public static void WalkingAndSwimmingAllocateNothing()
    {
        using Volume volume = MakeVolume(Shallows);
        Character hero = new(new Vec3(9, 11, 9));
        CharacterOptions options = new();
        Capsule capsule = new(new(9, 16, 9), new(9, 18, 9), 1);
        Equal(0, BytesAllocatedBy(() =>
        {
            volume.Move(ref hero, 0.01f, options);
            volume.SetViewer(hero.Position, 64);
            volume.SetChunkLod(0, 1);
            bool all = volume.SweepSphere(new(9, 30, 9), new(9, 0, 9), 1, out _)
                && volume.SweepCapsule(capsule, new(0, -20, 0), out _)
                && !volume.OverlapCapsule(capsule, out _)
                && volume.FindWater(hero.Position, out _);
            return all ? volume.WaterDepthAt(hero.Position) * volume.GetWater(volume.WaterCount - 1).Bounds.Max.Y : 0;
        }));
    }

    public static void PathsAndSightAllocateNothing()
    {
        using Level level = LoadStep();
        using Navigation navigation = Navigation.Create(level, 10);
        using Pathfinder finder = Pathfinder.Create(navigation);
        using PlatformGraph graph = PlatformGraph.Create(level);
        using PlatformPathfinder jumper = PlatformPathfinder.Create(graph);
        using Occluders occluders = Occluders.Create(level);
        using Viewer viewer = Viewer.Create(occluders);
        Vec2 from = new(150, 280), to = new(280, 220), feet = new(20, 300);
        Steering steering = default;
        Equal(0, BytesAllocatedBy(() =>
        {
            double product = finder.FindPath(from, to).Points[1].X * finder.FindPathTowards(from, to).Points.AsSpan().Length
                * finder.SteerTowards(from, to, 60, 0.01).X * jumper.Steer(ref steering, feet, default, to, 0.01).X
                * viewer.FindVisibility(from, 50).Points[0].X;
            foreach (Move move in jumper.FindPath(feet, to).Moves)
            {
                product *= move.To.X;
            }
            bool all = finder.PointsConnect(from, to) && finder.NearestReachablePoint(from, to, out _)
                && navigation.NearestFreePoint(from, 1, out _) && !occluders.LineOfSight(from, to);
            return all ? product : 0;
        }));
    }

    public static void AFramesOtherCallsAllocateNothing()
    {
        using Watcher watcher = Watcher.Watch("examples/levels/canyon.svg");
        watcher.Poll();
        Level level = watcher.Level!;
        using Physics physics = Physics.Describe(level);
        using Mechanisms mechanisms = Mechanisms.Create(physics);
        Equal(0, BytesAllocatedBy(() =>
        {
            watcher.Poll();
            mechanisms.TouchSensor(level.BodyIndex("plate"));
            double sum = level.FindEntity("start")!.Value.Properties.Find("gravity")!.Value.Number;
            foreach (MechanismEvent happened in mechanisms.Step(0.01))
            {
                sum += physics.WorldToLevel(happened.Position).X;
            }
            foreach (Piece piece in level.Bodies[0].Pieces)
            {
                foreach (Vec2 point in piece.Points)
                {
                    sum += point.X + piece.Points[0].Y + piece.Points.AsSpan().Length;
                }
            }
            return sum;
        }));
    }

    // The first run compiles the code. An answer above 0 shows that the work was done.
    private static long BytesAllocatedBy(Func<double> work)
    {
        double least = work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 200; i++)
        {
            least = Math.Min(least, work());
        }
        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        True(least > 0);
        return allocated;
    }
}
