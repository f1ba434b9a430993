using System.Runtime.InteropServices;

namespace Groundwork.Tests;

internal static class LifetimeTests
{
    private static readonly ResizeFunction s_resize = Resize;
    private static long s_bytesHeld;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate IntPtr ResizeFunction(IntPtr context, IntPtr block, nint oldSize, nint newSize);

    private static Host CountingHost => new() { Allocator = (Marshal.GetFunctionPointerForDelegate(s_resize), IntPtr.Zero) };

    public static void PartsOfADisposedLevelThrow()
    {
        Level level = LoadDrawing();
        Body body = level.Bodies[0];
        NativeList<Piece> pieces = body.Pieces;
        NativeArray<Vec2> points = pieces[0].Points;
        level.Dispose();
        level.Dispose();
        Throws<ObjectDisposedException>(() => level.Bodies);
        Throws<ObjectDisposedException>(() => body.Name);
        Throws<ObjectDisposedException>(() => pieces[0]);
        Throws<ObjectDisposedException>(() => points[0]);
        Throws<ObjectDisposedException>(() => points.AsSpan().Length);
        Throws<ObjectDisposedException>(() => points.Sum(point => point.X));
        Throws<ObjectDisposedException>(() => level.BodyIndex("terrain"));
        Throws<ObjectDisposedException>(() => Terrain.Create(level));
        Throws<InvalidOperationException>(() => default(Body).Name);
    }

    public static void AnEditEndsWhatItMayReplace()
    {
        using Level level = LoadDrawing(new LoadOptions { Art = true });
        using Terrain terrain = Terrain.Create(level);
        using Physics physics = Physics.Describe(level, new PhysicsOptions { Terrain = terrain });
        using EditReport first = terrain.Carve(new Vec2(30, 100), 9);
        TerrainChunk came = first.Changes[0].Came!.Value;
        TerrainChunk got = terrain.GetChunk(came.Id)!.Value;
        using DrawList list = level.MakeDrawList(terrain);
        Throws<GroundworkException>(() => terrain.Carve(new Vec2(30, 100), -1));
        Equal(came.Id, got.Id);

        terrain.Carve(new Vec2(40, 100), 9).Dispose();
        Throws<ObjectDisposedException>(() => came.Id);
        Throws<ObjectDisposedException>(() => got.Id);
        Throws<ObjectDisposedException>(() => list.Meshes);
        Throws<ObjectDisposedException>(() => physics.DescribeEdit(first));
        True(first.Changes[0].Went!.Value.Pieces.Count > 0);
    }

    public static void ARemeshEndsTheChunksArrays()
    {
        using Volume volume = MakeVolume();
        using VolumeUploads uploads = volume.Remesh();
        NativeArray<VolumeVertex> vertices = volume.GetChunk(0).Vertices;
        volume.Remesh().Dispose();
        Throws<ObjectDisposedException>(() => vertices[0]);
        Throws<ObjectDisposedException>(() => uploads.Count);
    }

    public static void AResultKeepsWhatItPointsIntoAndThenFreesIt()
    {
        Level level = LoadDrawing(new LoadOptions { Host = CountingHost });
        Terrain terrain = Terrain.Create(level, new TerrainOptions { Host = CountingHost });
        Level joined = level.With(terrain);
        level.Dispose();
        terrain.Dispose();
        Equal("start", joined.Entities[0].Kind);
        True(s_bytesHeld > 0);
        joined.Dispose();
        Equal(0, s_bytesHeld);
    }

    public static void AQueryEndsTheAnswerBeforeIt()
    {
        using Level level = LoadStep();
        using Pathfinder finder = Pathfinder.Create(Navigation.Create(level, 10));
        using PlatformPathfinder jumper = PlatformPathfinder.Create(PlatformGraph.Create(level));
        using Viewer viewer = Viewer.Create(Occluders.Create(level));
        Collect();
        Vec2 from = new(20, 280), to = new(280, 220);
        Steering steering = default;
        Ends(() => finder.FindPath(from, to).Points, () => finder.FindPath(to, from));
        Ends(() => finder.FindPath(from, to).Points, () => finder.FindPathTowards(to, from));
        Ends(() => finder.FindPath(from, to).Points, () => finder.SteerTowards(to, from, 1, 1));
        Ends(() => finder.FindPath(from, to).Points, () => finder.PointsConnect(to, from));
        Ends(() => finder.FindPath(from, to).Points, () => finder.NearestReachablePoint(to, from, out _));
        Ends(() => jumper.FindPath(new(20, 300), to).Moves, () => jumper.Steer(ref steering, from, default, to, 1));
        Ends(() => viewer.FindVisibility(from, 50).Points, () => viewer.FindVisibility(to, 50));

        static void Ends<T>(Func<NativeArray<T>> ask, Action askAgain) where T : unmanaged
        {
            NativeArray<T> answer = ask();
            True(answer.ToArray().Length > 0);
            askAgain();
            Throws<ObjectDisposedException>(() => answer[0]);
        }
    }

    public static void APathfinderOutlivesItsNavigationAndThatItsTerrain()
    {
        using Level level = LoadRooms();
        Terrain terrain = Terrain.Create(level, new TerrainOptions { Host = CountingHost });
        Navigation navigation = Navigation.Create(terrain, 10, new NavigationOptions { Host = CountingHost });
        PlatformGraph graph = PlatformGraph.Create(terrain, new AgentOptions { Host = CountingHost });
        Occluders occluders = Occluders.Create(terrain, new OccluderOptions { Host = CountingHost });
        Pathfinder finder = Pathfinder.Create(navigation);
        PlatformPathfinder jumper = PlatformPathfinder.Create(graph);
        Viewer viewer = Viewer.Create(occluders);
        terrain.Dispose();
        navigation.SetObstacle(1, false);
        graph.SetObstacle(1, false);
        occluders.SetOccluder(1, false);
        Array.ForEach<IDisposable>([navigation, graph, occluders], made => made.Dispose());
        Throws<ObjectDisposedException>(() => navigation.Update());
        Equal(RouteStatus.Found, finder.FindPath(new(50, 50), new(270, 50)).Status);
        Equal(PlatformStatus.Found, jumper.FindPath(new(160, 260), new(161, 260)).Status);
        Equal(VisibilityStatus.Found, viewer.FindVisibility(new(160, 230), 50).Status);
        Array.ForEach<IDisposable>([finder, jumper, viewer], made => made.Dispose());
        Equal(0, s_bytesHeld);
    }

    public static void APartKeepsAForgottenOwnerAndThenTheCollectorFreesIt()
    {
        // On a thread of its own, since Mono takes any stale word on a stack for a reference.
        string name = "";
        var thread = new Thread(() =>
        {
            Body body = LoadDrawing(new LoadOptions { Host = CountingHost }).Bodies[0];
            Collect();
            name = s_bytesHeld > 0 ? body.Name : "freed";
        });
        thread.Start();
        thread.Join();
        Equal("terrain", name);
        True(SpinWait.SpinUntil(() => Collect() == 0, TimeSpan.FromSeconds(30)));
    }

    private static long Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return Interlocked.Read(ref s_bytesHeld);
    }

    private static IntPtr Resize(IntPtr context, IntPtr block, nint oldSize, nint newSize)
    {
        Interlocked.Add(ref s_bytesHeld, newSize - oldSize);
        if (newSize == 0)
        {
            Marshal.FreeHGlobal(block);
            return IntPtr.Zero;
        }
        return block == IntPtr.Zero ? Marshal.AllocHGlobal(newSize) : Marshal.ReAllocHGlobal(block, newSize);
    }
}
