namespace Groundwork;

// The level's other bodies, which break. Points are in level space, and meet the bodies at their poses.
public sealed unsafe partial class Terrain
{
    /// <summary>Every body's index is below this.</summary>
    public int BodyCount => Lease.Keep(gw_terrain_body_count(Raw));

    /// <summary>The body of that index; or null if it has gone, and for 0. It lasts until the next edit.</summary>
    public TerrainBody? GetBody(int index)
    {
        using Pin pin = Pin();
        gw_terrain_body* body = gw_get_terrain_body(Raw, index);
        return body == null ? null : new TerrainBody(UntilChange, body);
    }

    /// <summary>The body that now holds end 0 or 1 of a joint, or <see cref="Constants.NoBody"/> if it has let go.</summary>
    public int JointBody(int joint, int end) => Lease.Keep(gw_joint_body(Raw, joint, end));

    /// <summary>Says where a body is. With null it is out of the world, and edits and queries pass it by.</summary>
    public void SetBodyPose(int index, Pose? pose)
    {
        using Pin pin = Pin();
        Pose given = pose.GetValueOrDefault();
        gw_set_body_pose(Raw, index, pose is null ? null : &given);
    }

    /// <summary>Null if there is no such body, or it is out of the world.</summary>
    public Pose? GetBodyPose(int index)
    {
        using Pin pin = Pin();
        Pose pose;
        return gw_get_body_pose(Raw, index, &pose) ? pose : null;
    }

    /// <summary>Carves the ground and every body in a circle. Ground that comes loose becomes a dynamic body.</summary>
    public EditReport Blast(Vec2 center, double radius) => Blast([center], radius);

    /// <summary>The same for a circle, a capsule of two points, or a polygon with no radius.</summary>
    public EditReport Blast(ReadOnlySpan<Vec2> points, double radius = 0)
    {
        using var call = new Call();
        return Report(call, gw_blast(call.Edit(this), call.Brush(points, radius), call.Error));
    }

    /// <summary>Carves one body, or <see cref="Constants.EveryBody"/>, and leaves the ground alone.</summary>
    public EditReport CarveBody(int index, ReadOnlySpan<Vec2> points, double radius = 0)
    {
        using var call = new Call();
        return Report(call, gw_carve_body(call.Edit(this), index, call.Brush(points, radius), call.Error));
    }

    /// <summary>Cuts one body, or <see cref="Constants.EveryBody"/>, wherever the segment passes right through it.</summary>
    public EditReport SliceBody(int index, Vec2 from, Vec2 to)
    {
        using var call = new Call();
        return Report(call, gw_slice_body(call.Edit(this), index, from, to, call.Error));
    }

    /// <summary>Breaks a body into about that many shards, which are smallest near the impact.</summary>
    public EditReport ShatterBody(int index, Vec2 impact, int count, uint seed = 0)
    {
        using var call = new Call();
        return Report(call, gw_shatter_body(call.Edit(this), index, impact, count, seed, call.Error));
    }

    /// <summary>
    /// As <see cref="SweepCircle"/>, but it also sees the bodies. Gives the index of the one that was
    /// hit, 0 for the terrain, or <see cref="Constants.NoBody"/>.
    /// </summary>
    public int SweepWithBodies(Vec2 from, Vec2 to, double radius, out Hit hit, int ignored = Constants.NoBody)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (Hit* raw = &hit)
        {
            return gw_sweep_with_bodies(Raw, from, to, radius, ignored, raw);
        }
    }
}
