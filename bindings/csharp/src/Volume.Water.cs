namespace Groundwork;

// None of these allocates.
public sealed unsafe partial class Volume
{
    /// <summary>How many boxes of water it has. Edits never change them.</summary>
    public int WaterCount => Lease.Keep(gw_water_count(Raw));

    /// <summary>The box of water at an index below <see cref="WaterCount"/>.</summary>
    public Water GetWater(int index)
    {
        using Pin pin = Pin();
        Water* water = gw_get_water(Raw, index);
        return water == null ? throw new ArgumentOutOfRangeException(nameof(index)) : *water;
    }

    /// <summary>How many metres a point lies under a surface: 0 in the air, and in the ground.</summary>
    public float WaterDepthAt(Vec3 point)
    {
        using Pin pin = Pin();
        return gw_water_depth_at(Raw, point);
    }

    /// <summary>The water that a point is in, or else the first straight below it with no ground between.</summary>
    public bool FindWater(Vec3 point, out WaterColumn column)
    {
        using Pin pin = Pin();
        column = default;
        fixed (WaterColumn* raw = &column)
        {
            return gw_find_water(Raw, point, raw);
        }
    }
}
