namespace Groundwork.Tests;

internal static class BodyTests
{
    private const int Crate = 1;

    public static void ASweepMeetsABodyAtItsPose()
    {
        using Terrain terrain = MakeTerrain();
        var pose = new Pose(new Vec2(200, 50), 0);
        terrain.SetBodyPose(Crate, pose);
        Equal(pose, terrain.GetBodyPose(Crate));
        Equal(Crate, terrain.SweepWithBodies(new(200, 0), new(200, 150), 0, out Hit hit));
        Near(34, hit.Point.Y, 0.01);
        Equal(0, terrain.SweepWithBodies(new(200, 0), new(200, 150), 0, out hit, ignored: Crate));
        terrain.SetBodyPose(Crate, null);
        True(terrain.GetBodyPose(Crate) is null);
        Equal(Constants.NoBody, terrain.JointBody(0, 0));
    }

    public static void BodiesAreCutShatteredAndBlasted()
    {
        using Terrain terrain = MakeTerrain();
        using EditReport sliced = terrain.SliceBody(Crate, new(0, 30), new(90, 30));
        Equal((2, Crate), (sliced.BodyChanges[0].Index, sliced.BodyChanges[0].Parent));
        TerrainBody part = sliced.BodyChanges[0].Came!.Value;
        Equal(Crate, part.Source);
        terrain.CarveBody(2, [new(36, 36)], 50).Dispose();
        True(terrain.GetBody(2) is null && terrain.GetBody(Crate) is not null);
        Throws<ObjectDisposedException>(() => part.Source);
        terrain.ShatterBody(Crate, new(36, 40), 6).Dispose();
        True(terrain.BodyCount > 5);
        terrain.Blast(new Vec2(36, 36), 50).Dispose();
        True(Enumerable.Range(0, terrain.BodyCount).All(index => terrain.GetBody(index) is null));
    }

    public static void AWorldIsBlastedInItsOwnUnits()
    {
        using Level level = LoadDrawing();
        using Terrain terrain = Terrain.Create(level);
        using Physics physics = Physics.Describe(level, new PhysicsOptions { Terrain = terrain });
        using Mechanisms mechanisms = Mechanisms.Create(physics);
        TerrainChunk chunk = terrain.GetChunk(0)!.Value;
        physics.TrackBody(Crate, new Pose(new Vec2(5, 5), 0));
        using EditReport report = physics.Blast([new(5, 5)], 2);
        using Physics change = mechanisms.FollowEdit(report);
        Equal((Crate, true), (change.Bodies[0].Index, change.Bodies[0].Gone));
        Throws<ObjectDisposedException>(() => chunk.Id);
        using Physics whole = Physics.Describe(level);
        Throws<GroundworkException>(() => whole.Blast([new(5, 5)], 2));
    }
}
