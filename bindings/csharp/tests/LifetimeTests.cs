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
