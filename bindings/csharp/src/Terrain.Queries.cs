namespace Groundwork;

// None of these allocates.
public sealed unsafe partial class Terrain
{
    /// <summary>The material of the solid at a point, or <see cref="Constants.Empty"/>.</summary>
    public int MaterialAt(Vec2 point)
    {
        using Pin pin = Pin();
        return gw_material_at(Raw, point);
    }

    /// <summary>The nearest surface within reach of a point, which may lie on either side of it.</summary>
    public bool SurfaceNear(Vec2 point, double reach, out Hit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (Hit* raw = &hit)
        {
            return gw_surface_near(Raw, point, reach, raw);
        }
    }

    /// <summary>Whether a circle reaches into the terrain, and its deepest contact.</summary>
    public bool OverlapCircle(Vec2 center, double radius, out Hit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (Hit* raw = &hit)
        {
            return gw_overlap_circle(Raw, center, radius, raw);
        }
    }

    /// <summary>The first surface that a moving circle runs into.</summary>
    public bool SweepCircle(Vec2 from, Vec2 to, double radius, out Hit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (Hit* raw = &hit)
        {
            return gw_sweep_circle(Raw, from, to, radius, raw);
        }
    }

    /// <summary>The first surface that a ray runs into.</summary>
    public bool CastRay(Vec2 from, Vec2 to, out Hit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (Hit* raw = &hit)
        {
            return gw_cast_ray(Raw, from, to, raw);
        }
    }

    /// <summary>Moves a ball on by up to a minute.</summary>
    public void Step(ref Ball ball, double seconds)
    {
        using Pin pin = Pin();
        fixed (Ball* raw = &ball)
        {
            if (!gw_step_ball(Raw, raw, seconds))
            {
                throw new ArgumentException("The time, or a number of the ball, is not finite or is out of range.");
            }
        }
    }
}

public unsafe partial record struct Ball
{
    /// <summary>A ball at rest, with the defaults.</summary>
    public Ball(Vec2 position, double radius)
    {
        Ball ball;
        gw_init_ball(&ball, (nuint)sizeof(Ball), position, radius);
        this = ball;
    }
}
