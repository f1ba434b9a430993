namespace Groundwork.Tests;

internal static class RollbackTests
{
    public static void ATerrainIsRolledBackAndSent()
    {
        using Terrain terrain = MakeTerrain(), joiner = MakeTerrain();
        using TerrainSnapshot before = terrain.Snapshot();
        terrain.Carve(new Vec2(50, 100), 9).Dispose();
        using TerrainSnapshot after = terrain.Snapshot();
        byte[] delta = terrain.WriteDelta(before, after);
        joiner.ApplyDelta(delta).Dispose();
        Equal(terrain.Checksum(), joiner.Checksum());
        Throws<GroundworkException>(() => joiner.ApplyDelta(delta));
        terrain.Restore(before).Dispose();
        Equal((0, Constants.Empty), (terrain.MaterialAt(new(50, 104)), joiner.MaterialAt(new(50, 104))));
    }

    public static void AVolumeIsRolledBackAndSent()
    {
        using Volume volume = MakeVolume(), joiner = MakeVolume();
        using VolumeSnapshot before = volume.Snapshot();
        volume.Carve(new Vec3(9, 10, 9), 3).Dispose();
        using VolumeSnapshot after = volume.Snapshot();
        joiner.ApplyDelta(volume.WriteDelta(before, after)).Dispose();
        Equal(volume.Checksum(), joiner.Checksum());
        volume.Restore(before).Dispose();
        Equal((0, Constants.Empty), (volume.MaterialAt(new(9, 9, 9)), joiner.MaterialAt(new(9, 9, 9))));
    }
}
