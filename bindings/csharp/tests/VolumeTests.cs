using System.Collections;
using System.Collections.Specialized;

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
