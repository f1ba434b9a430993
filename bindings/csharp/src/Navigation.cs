namespace Groundwork;

/// <summary>
/// Top-down navigation: where the centre of a round agent can be. Any number of threads may read
/// it at once, but a change needs it alone.
/// </summary>
public sealed unsafe partial class Navigation
{
    private Terrain? _terrain;

    /// <summary>The free space of an agent of that radius, in pixels. The level may be disposed of afterwards.</summary>
    public static Navigation Create(Level level, double radius, NavigationOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_make_navigation(call.Use(level), radius, call.Pass(options), call.Error));
    }

    /// <summary>The same for a terrain as it is now. Give the report of each edit to <see cref="Update"/>.</summary>
    public static Navigation Create(Terrain terrain, double radius, NavigationOptions? options = null)
    {
        using var call = new Call();
        Navigation made = call.Own(gw_make_terrain_navigation(call.Keep(terrain), radius, call.Pass(options), call.Error));
        made._terrain = terrain;
        return made;
    }

    /// <summary>Follows an edit or a rollback, before the next. With no report, it makes up for all that were missed.</summary>
    public void Update(EditReport? report = null)
    {
        using var call = new Call();
        call.Check(gw_update_navigation(call.Use(this), call.Follow(report, _terrain), call.Error));
    }

    /// <summary>Says whether one of the level's bodies, where it was drawn, is an obstacle. This shuts or opens a door.</summary>
    public void SetObstacle(int body, bool blocks)
    {
        using var call = new Call();
        call.Check(gw_set_obstacle(call.Use(this), body, blocks, call.Error));
    }

    /// <summary>A copy of the convex polygons in and around the bounds, or of all.</summary>
    public NavigationMesh CopyMesh(Bounds? within = null)
    {
        using var call = new Call();
        return call.Own(gw_copy_navigation_mesh(call.Use(this), call.StoreOptional(within), call.Error));
    }

    /// <summary>The nearest place where the agent fits, if there is one within reach, which may be infinite.</summary>
    public bool NearestFreePoint(Vec2 point, double reach, out Vec2 nearest)
    {
        using Pin pin = Pin();
        nearest = default;
        fixed (Vec2* raw = &nearest)
        {
            return gw_nearest_free_point(Raw, point, reach, raw);
        }
    }
}

/// <summary>
/// The scratch space of searches through a <see cref="Navigation"/>, whose changes it sees. Give
/// each thread its own, for any number of agents. A route lasts until the next query.
/// </summary>
public sealed unsafe partial class Pathfinder
{
    /// <summary>It keeps the navigation's memory for as long as it lasts itself.</summary>
    public static Pathfinder Create(Navigation navigation)
    {
        using var call = new Call();
        return call.Own(gw_make_pathfinder(call.Keep(navigation), call.Error));
    }

    /// <summary>The shortest path, at any angle. Its status says why it has no points, if so.</summary>
    public Route FindPath(Vec2 from, Vec2 to)
    {
        using Pin pin = PinToChange();
        return new Route(UntilChange, gw_find_path(Raw, from, to));
    }

    /// <summary>For chasing: from the nearest free point, to as near the goal as can be reached.</summary>
    public Route FindPathTowards(Vec2 from, Vec2 to)
    {
        using Pin pin = PinToChange();
        return new Route(UntilChange, gw_find_path_towards(Raw, from, to));
    }

    /// <summary>The velocity that takes an agent along that path for one step, at the speed or less.</summary>
    public Vec2 SteerTowards(Vec2 from, Vec2 to, double speed, double seconds)
    {
        using Pin pin = PinToChange();
        return gw_steer_towards(Raw, from, to, speed, seconds);
    }

    /// <summary>Whether there is a path. This is far quicker than finding it.</summary>
    public bool PointsConnect(Vec2 a, Vec2 b)
    {
        using Pin pin = PinToChange();
        return gw_points_connect(Raw, a, b);
    }

    /// <summary>The point nearest to the goal that connects with the start, if the agent fits at the start.</summary>
    public bool NearestReachablePoint(Vec2 from, Vec2 to, out Vec2 nearest)
    {
        using Pin pin = PinToChange();
        nearest = default;
        fixed (Vec2* raw = &nearest)
        {
            return gw_nearest_reachable_point(Raw, from, to, raw);
        }
    }
}
