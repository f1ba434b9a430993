using System.Collections;
using System.Collections.Specialized;
using System.Numerics;

namespace Groundwork.Tests;

internal static class VolumeTests
{
    public static void AVolumeIsAskedEditedAndMeshed()
    {
        using Volume volume = MakeVolume();
        Equal(new Vec3(32, 32, 32), volume.Size);
        True(volume.CastRay(new(9, 30, 9), new(9, 0, 9), out VolumeHit hit));
        Near(10, hit.Point.Y, 0.1);
        True(volume.OverlapSphere(new(9, 10.5f, 9), 1, out hit));
        Near(0.5, hit.Depth, 0.1);
        using VolumeReport carved = volume.Carve(new Vec3(9, 10, 9), 3);
        using VolumeReport filled = volume.Fill(new Capsule(new(20, 20, 20), new(25, 20, 20), 2), 1);
        using VolumeReport painted = volume.Paint(new Capsule(new(25, 5, 5), new(25, 5, 5), 2), 1);
        True(carved.VoxelCount > 0);
        Equal((Constants.Empty, 1, 1), (volume.MaterialAt(new(9, 9, 9)), volume.MaterialAt(new(24, 20, 20)), volume.MaterialAt(new(25, 5, 5))));
        using VolumeUploads uploads = volume.Remesh();
        VolumeChunk chunk = uploads[0].Chunk!.Value;
        Equal(3 * chunk.TriangleCount, volume.GetChunk(chunk.Id).Vertices.Count);
        True(chunk.Vertices.Any(vertex => vertex.NormalY == 127) && chunk.Indices.Count == 0);
        Throws<ArgumentOutOfRangeException>(() => volume.GetChunk(volume.ChunkCount));
    }

    public static void AVolumeIsReplayedAndSaved()
    {
        using Level level = Recipe.Run(Bytes(Plain));
        using Volume called = Volume.Create(level), replayed = Volume.Create(level);
        using EditLog log = EditLog.Read(Bytes("""{"op": "carve", "at": [9, 10, 9], "radius": 3}"""));
        called.Carve(new Vec3(9, 10, 9), 3).Dispose();
        True(called.Checksum() != replayed.Checksum());
        replayed.Replay(log.Edits[0]).Dispose();
        using Level saved = Level.Read(replayed.Export()), joined = level.With(replayed);
        using Volume read = Volume.Create(saved), copied = Volume.Create(joined);
        Equal((called.Checksum(), called.Checksum(), true), (read.Checksum(), copied.Checksum(), saved.HasVolume));
    }

    public static void ShapesAreSwept()
    {
        using Volume volume = MakeVolume();
        Capsule upright = new(new(9, 16, 9), new(9, 18, 9), 1);
        True(volume.SweepSphere(new(9, 21, 9), new(9, 1, 9), 1, out VolumeHit hit));
        Near(0.5, hit.Fraction, 0.01);
        True(volume.SweepCapsule(upright, new(0, -20, 0), out hit));
        Near(0.25, hit.Fraction, 0.01);
        True(!volume.OverlapCapsule(upright, out _) && volume.OverlapCapsule(upright with { From = new(9, 10.5f, 9) }, out hit));
        Near(0.5, hit.Depth, 0.1);
    }

    public static void ACharacterLandsAndWades()
    {
        using Volume volume = MakeVolume(Shallows);
        Character hero = new(new Vec3(9, 15, 9)) { Velocity = new(0, -10, 0) };
        volume.Move(ref hero, 1);
        Equal((true, 1, 0f), (hero.OnGround, hero.GroundMaterial, hero.Velocity.Y));
        Near(2, hero.WaterDepth, 0.1);
        hero.Velocity = new(3, 0, 0);
        volume.Move(ref hero, 1, new CharacterOptions { Radius = 0.3f });
        Near(12, hero.Position.X, 0.01);
        Throws<ArgumentException>(() => volume.Move(ref hero, 1, new CharacterOptions { Radius = 0 }));
    }

    public static void WaterIsFound()
    {
        using Volume volume = MakeVolume(Shallows);
        Equal((1, 12f, 1f), (volume.WaterCount, volume.GetWater(0).Bounds.Max.Y, volume.WaterDepthAt(new(9, 11, 9))));
        True(volume.FindWater(new(9, 20, 9), out WaterColumn column) && !volume.FindWater(new(9, 5, 9), out _));
        Near(10, column.Bottom, 0.1);
        Throws<ArgumentOutOfRangeException>(() => volume.GetWater(1));
    }

    public static void CollidersFollowEdits()
    {
        using Volume volume = MakeVolume(Shallows);
        using ChangedChunks all = volume.TakeChangedChunks();
        volume.Carve(new Vec3(9, 10, 9), 2).Dispose();
        using ChangedChunks carved = volume.TakeChangedChunks();
        using ChunkCollider collider = volume.MakeChunkCollider(carved.Ids.Single());
        volume.Dispose();
        True(all.Ids.Count > 1 && collider.Materials.All(material => material == 1));
        Equal((3 * collider.Materials.Count, collider.Points.Count - 1), (collider.Indices.Count, (int)collider.Indices.Max()));
    }

    public static void AnIslandLastsAsLongAsItsReport()
    {
        using Volume volume = MakeVolume(Shallows);
        volume.Fill(new Capsule(new(16, 9, 16), new(16, 26, 16), 2), 1).Dispose();
        using VolumeReport cut = volume.Carve(new Vec3(16, 14, 16), 4), taken = volume.TakeIsland(cut.Loose[0].Inside);
        Island island = taken.Island!.Value;
        Equal((cut.Loose[0].VoxelCount, Constants.Empty), (island.VoxelCount, volume.MaterialAt(new(16, 24, 16))));
        volume.Stamp(island.Voxels, new(40, 20, 16), Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2)).Dispose();
        Equal((1, Constants.Empty), (volume.MaterialAt(new(43, 20, 16)), volume.MaterialAt(new(40, 23, 16))));
        volume.Stamp(island.Voxels, island.Center, Quat.Identity).Dispose();
        Equal(1, volume.MaterialAt(new(16, 24, 16)));
        Throws<GroundworkException>(() => volume.Stamp("?", default, Quat.Identity));

        volume.Remesh().Dispose();
        volume.Dispose();
        NativeArray<Vec3> hull = island.Hulls[0].Points;
        True(cut.Island is null && island.Mass > 0 && hull.Max(point => point.Y) > 0 && island.Mesh!.Value.Vertices.Count > 0);
        Near(1, island.PrincipalRotation.ToQuaternion().Length(), 1e-5);
        taken.Dispose();
        Throws<ObjectDisposedException>(() => hull[0]);
    }

    public static void FarChunksAreCoarser()
    {
        using Volume volume = MakeVolume(Shallows, new VolumeOptions { Occlusion = true });
        volume.Remesh().Dispose();
        int fine = volume.GetChunk(0).TriangleCount;
        Equal(3 * fine, volume.GetChunk(0).Occlusion.Count);
        volume.SetViewer(new(1000, 0, 0), 10);
        volume.Remesh().Dispose();
        True(volume.GetChunk(0).Lod == Constants.CoarsestLod && volume.GetChunk(0).TriangleCount < fine);
        volume.SetChunkLod(0, 1);
        volume.Remesh().Dispose();
        Equal(1, volume.GetChunk(0).Lod);
    }

    public static void ARecipeIsEditedAsATree()
    {
        OrderedDictionary tree = Recipe.ReadTree(Bytes(Plain));
        Equal("format version size seed materials procedures", string.Join(" ", tree.Keys.Cast<string>()));
        ((IDictionary)((IList)tree["procedures"]!)[0]!)["base"] = 20;
        using RecipeCache cache = RecipeCache.Create();
        int total = 0;
        var options = new RecipeOptions { Cache = cache, Progress = (_, count) => total = count };
        using Level level = Recipe.Run(Bytes(Recipe.WriteTree(tree)), options);
        using Volume volume = Volume.Create(level);
        Equal((0, 1), (volume.MaterialAt(new(9, 18, 9)), total));
        True(Recipe.ProcedureSettings.Members.Any(setting => setting.Name == "heightmap"));
        tree["itself"] = tree;
        Throws<ArgumentException>(() => Recipe.WriteTree(tree));
    }

    public static void NoiseFollowsItsSeed()
    {
        float[] at = [0.3f, 1.7f], one = new float[2], other = new float[2];
        Recipe.Noise(at, at, at, 1, one);
        Recipe.Noise(at, at, at, 2, other);
        True(one[1] != other[1] && one.All(value => Math.Abs(value) <= 1));
        Throws<ArgumentException>(() => Recipe.Noise(at, at, at, 1, new float[3]));
    }
}
