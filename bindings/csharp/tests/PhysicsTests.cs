namespace Groundwork.Tests;

internal static class PhysicsTests
{
    public static void ALevelAndItsEditsAreDescribed()
    {
        using Level level = LoadDrawing();
        using Terrain terrain = Terrain.Create(level);
        using Physics physics = Physics.Describe(level, new PhysicsOptions { Terrain = terrain, Position = new(10, 0) });
        physics.EnsureFitsFloats();
        Near(1, physics.Bodies[1].Mass, 1e-9);
        Equal(new Vec2(11, -2), physics.LevelToWorld(new(32, 64)));
        Equal(new Vec2(32, 64), physics.WorldToLevel(new(11, -2)));
        using EditReport report = terrain.Carve(new Vec2(30, 100), 9);
        using Physics change = physics.DescribeEdit(report);
        Equal(report.Changes[0].Id, change.Chunks[0].Chunk);
        using Physics far = Physics.Describe(level, new PhysicsOptions { Position = new(1e6, 0) });
        Throws<GroundworkException>(far.EnsureFitsFloats);
    }

    public static void MechanismsRunBreakAndResume()
    {
        using Level level = Level.Load("examples/levels/canyon.svg");
        using Physics physics = Physics.Describe(level);
        using Mechanisms mechanisms = Mechanisms.Create(physics), next = Mechanisms.Create(physics);
        int plate = level.BodyIndex("plate"), link = level.JointIndex("weak link"), axle = level.JointIndex("rear axle");
        Equal("wheel", level.Joints[axle].TypeName);
        mechanisms.TouchSensor(plate);
        mechanisms.LoadJoint(link, 1e6);
        mechanisms.SetMotor(axle, 3);
        MechanismEvents events = mechanisms.Step(0.1);
        var seen = events.Items.Select(happened => (happened.Type, happened.Index)).ToList();
        True(seen.Contains((MechanismEventType.SensorPressed, plate)));
        True(seen.Contains((MechanismEventType.JointBreaks, link)));
        True(seen.Contains((MechanismEventType.MotorChanges, axle)));
        mechanisms.Step(0.1);
        Throws<ObjectDisposedException>(() => events.Count);
        True(next.Resume(mechanisms).Items.Any(happened => happened.Type == MechanismEventType.JointBreaks));
    }
}
