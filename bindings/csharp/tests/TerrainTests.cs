using System.Numerics;

namespace Groundwork.Tests;

internal static class TerrainTests
{
    public static void QueriesFindTheGround()
    {
        using Terrain terrain = MakeTerrain();
        True(terrain.CastRay(new Vector2(100, 0), new Vector2(100, 200), out Hit hit));
        Equal((new Vector2(100, 100), -1.0), (hit.Point.ToVector2(), hit.Normal.Y));
        Near(0.5, hit.Fraction, 1e-6);
        True(terrain.SweepCircle(new(100, 0), new(100, 200), 10, out hit));
        Near(90, hit.Center.Y, 0.01);
        True(terrain.OverlapCircle(new(100, 97), 5, out hit));
        Near(2, hit.Depth, 1e-9);
        True(terrain.SurfaceNear(new(100, 97), 5, out hit));
        Near(-3, hit.Depth, 1e-9);
        True(!terrain.CastRay(new(0, 0), new(9, 0), out hit) && hit == default);
        Equal(Constants.Empty, terrain.MaterialAt(new(100, 50)));
    }

    public static void ABallComesToRest()
    {
        using Terrain terrain = MakeTerrain();
        Ball ball = new(new Vec2(100, 50), 4);
        terrain.Step(ref ball, 10);
        True(ball.Resting);
        Near(96, ball.Position.Y, 0.1);
        Throws<ArgumentException>(() => terrain.Step(ref ball, double.NaN));
    }

    public static void GroundIsCarvedFilledAndTaken()
    {
        using Terrain terrain = MakeTerrain();
        using EditReport cut = terrain.Carve([new(290, 70), new(320, 70)], 10);
        Near(400, cut.Loose[0].Area, 1);
        using EditReport taken = terrain.TakeGround(cut.Loose[0].Inside);
        Near(305, taken.Body!.Value.Origin.X, 0.01);
        using DrawList art = terrain.GenerateBodyArt(taken.Body.Value);
        int clay = terrain.UseMaterial("Töpferton");
        using EditReport filled = terrain.Fill(new Vec2(100, 50), 9, clay);
        Equal("Töpferton", terrain.GetMaterial(terrain.MaterialAt(new(100, 50))).Name);
        using DrawList chunkArt = terrain.GenerateChunkArt(filled.Changes[0].Id);
        True(art.Meshes[0].Triangles.Count >= 6 && chunkArt.Meshes.Any(mesh => mesh.Layer == "Töpferton"));
        Throws<ArgumentOutOfRangeException>(() => terrain.GetMaterial(terrain.MaterialCount));
        True(terrain.GetChunk(terrain.ChunkCount) is null);
    }

    public static void ALogGivesWhatItsCallsGive()
    {
        using Level level = LoadDrawing(new LoadOptions { Art = true });
        using Terrain called = Terrain.Create(level), replayed = Terrain.Create(level);
        using EditLog log = EditLog.Read(Bytes("""{"op": "carve", "at": [50, 100], "radius": 9}"""));
        using EditReport report = called.Carve(new Vec2(50, 100), 9), again = replayed.Replay(log.Edits[0]);
        using Level one = level.With(called), other = level.With(replayed);
        True(one.Export(Format.Json).SequenceEqual(other.Export(Format.Json)));
        True(!one.Export(Format.Json).SequenceEqual(level.Export(Format.Json)));
        True(report.ArtChanges[0] < called.ArtChunkCount && called.GetArtChunk(report.ArtChanges[0])!.Value.Meshes.Count > 0);
    }

    public static void WrittenEditsReadBackExactly()
    {
        Vec2[] capsule = [new(0.1, 2), new(3, 1.0 / 3)];
        Vec3[] sphere = [new(4, 5, 6)];
        string text = EditLog.WriteLine(EditOp.Fill, capsule, 9, "grüner \"Stein\"") + EditLog.WriteLine(EditOp.Carve, sphere, 2);
        using EditLog log = EditLog.Read(Bytes(text));
        Edit fill = log.Edits[0], carve = log.Edits[1];
        Equal((EditOp.Fill, 2, 1.0 / 3, "grüner \"Stein\""), (fill.Op, fill.PointCount, fill.Coordinates[3], fill.Material));
        Equal((EditOp.Carve, 3, 6.0, 2.0), (carve.Op, carve.Dimensions, carve.Coordinates[2], carve.Radius));
    }

    public static void APaintedTerrainKeepsItsMap()
    {
        using Terrain terrain = Terrain.LoadPixels("examples/levels/island.png", out Level level);
        MaterialMap map = terrain.GetMaterialMap();
        Equal(new Crop(0, 0, (int)level.Bounds.Max.X, map.Height), terrain.TakeDirtyPixels());
        int pixel = (480 * map.Width) + 200;
        True(map.Bytes[pixel] != 0);
        terrain.Carve(new Vec2(200, 480), 9).Dispose();
        byte[] rgba = Enumerable.Repeat((byte)255, 4 * map.Bytes.Count).ToArray();
        terrain.MaskArt(terrain.TakeDirtyPixels(), rgba, 4 * map.Width);
        Equal((0, 0, 255), ((int)map.Bytes[pixel], (int)rgba[4 * pixel], (int)rgba[0]));
        Throws<ArgumentException>(() => terrain.MaskArt(default, rgba.AsSpan(1), 4 * map.Width));
        terrain.Dispose();
        Throws<ObjectDisposedException>(() => level.Materials);
    }
}
