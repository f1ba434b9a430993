namespace Groundwork;

public sealed unsafe partial class Physics
{
    internal Terrain? Terrain { get; private set; }

    /// <summary>A level as a physics engine needs it. The level may be disposed of afterwards.</summary>
    public static Physics Describe(Level level, PhysicsOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_describe_physics(call.Use(level), call.Pass(options), call.Error)).Of(options?.Terrain);
    }

    /// <summary>What an edit of the options' terrain changed. Call it before the next edit.</summary>
    public Physics DescribeEdit(EditReport report)
    {
        using var call = new Call();
        return call.Own(gw_describe_edit(call.Keep(this), call.UseLatest(report), call.Error)).Of(Terrain);
    }

    /// <summary>Tells the options' terrain the engine's pose of a body, or null if it is out of the world.</summary>
    public void TrackBody(int index, Pose? pose)
    {
        using Pin pin = Pin();
        Pose given = pose.GetValueOrDefault();
        gw_track_body(Raw, index, pose is null ? null : &given);
    }

    /// <summary>Blasts the options' terrain and its bodies, in the world's units. Track each body first.</summary>
    public EditReport Blast(ReadOnlySpan<Vec2> points, double radius = 0)
    {
        using var call = new Call();
        if (Terrain is not null)
        {
            call.Edit(Terrain);
        }
        gw_edit_report* report = gw_blast_world(call.Keep(this), call.Brush(points, radius), call.Error);
        return Terrain is null ? call.Own(report) : Terrain.Report(call, report);
    }

    /// <summary>Throws if an engine with 32-bit floats cannot take it, and says what to do.</summary>
    public void EnsureFitsFloats()
    {
        using var call = new Call();
        call.Check(gw_fits_floats(call.Use(this), call.Error));
    }

    /// <summary>Where a point of the level lies in the world.</summary>
    public Vec2 LevelToWorld(Vec2 point) => Lease.Keep(gw_level_to_world(Raw, point));

    /// <summary>Where a point of the world lies in the level.</summary>
    public Vec2 WorldToLevel(Vec2 point) => Lease.Keep(gw_world_to_level(Raw, point));

    internal Physics Of(Terrain? terrain)
    {
        Terrain = terrain;
        return this;
    }
}

/// <summary>The logic of paths, sensors, motors and joints that break. A step allocates nothing.</summary>
public sealed unsafe partial class Mechanisms
{
    private Terrain? _terrain;

    /// <summary>The mechanisms of a level, at their start.</summary>
    public static Mechanisms Create(Physics physics)
    {
        using var call = new Call();
        Mechanisms made = call.Own(gw_make_mechanisms(call.Keep(physics), call.Error));
        made._terrain = physics.Terrain;
        return made;
    }

    /// <summary>As <see cref="Physics.DescribeEdit"/>, and the mechanisms take note of bodies that broke.</summary>
    public Physics FollowEdit(EditReport report)
    {
        using var call = new Call();
        Handle.Change();
        return call.Own(gw_follow_edit(call.Keep(this), call.UseLatest(report), call.Error)).Of(_terrain);
    }

    /// <summary>Says that something touches a sensor, for the next step alone.</summary>
    public void TouchSensor(int body)
    {
        using Pin pin = Pin();
        gw_touch_sensor(Raw, body);
    }

    /// <summary>Gives the size of the force that a joint bore, for the next step alone.</summary>
    public void LoadJoint(int joint, double force)
    {
        using Pin pin = Pin();
        gw_load_joint(Raw, joint, force);
    }

    /// <summary>Sets a motor's speed from the next step on, in the units of the tag.</summary>
    public void SetMotor(int joint, double speed)
    {
        using Pin pin = Pin();
        gw_set_motor(Raw, joint, speed);
    }

    /// <summary>Moves on by the time that the engine is about to step. The events last until the next step.</summary>
    public MechanismEvents Step(double seconds)
    {
        using Pin pin = PinToChange();
        return new MechanismEvents(UntilChange, gw_step_mechanisms(Raw, seconds));
    }

    /// <summary>After a reload, carries on where an earlier version of the level left off.</summary>
    public MechanismEvents Resume(Mechanisms earlier)
    {
        using var call = new Call();
        Handle.Change();
        return new MechanismEvents(UntilChange, gw_resume_mechanisms(call.Use(this), call.Use(earlier)));
    }
}
