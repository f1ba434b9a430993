namespace Groundwork;

/// <summary>
/// Platformer navigation: the surfaces that one kind of agent can stand on, and the drops and jumps
/// between them. Any number of threads may read it at once, but a change needs it alone.
/// </summary>
public sealed unsafe partial class PlatformGraph
{
    private Terrain? _terrain;

    /// <summary>The graph of a level, which may be disposed of afterwards.</summary>
    public static PlatformGraph Create(Level level, AgentOptions? agent = null)
    {
        using var call = new Call();
        return call.Own(gw_make_platform_graph(call.Use(level), call.Pass(agent), call.Error));
    }

    /// <summary>The same for a terrain as it is now. Give the report of each edit to <see cref="Update"/>.</summary>
    public static PlatformGraph Create(Terrain terrain, AgentOptions? agent = null)
    {
        using var call = new Call();
        PlatformGraph made = call.Own(gw_make_terrain_platform_graph(call.Keep(terrain), call.Pass(agent), call.Error));
        made._terrain = terrain;
        return made;
    }

    /// <summary>Follows an edit or a rollback, before the next. With no report, it rebuilds everything.</summary>
    public void Update(EditReport? report = null)
    {
        using var call = new Call();
        call.Check(gw_update_platform_graph(call.Use(this), call.Follow(report, _terrain), call.Error));
    }

    /// <summary>Says whether one of the level's bodies, where it was drawn, is an obstacle. This shuts or opens a door.</summary>
    public void SetObstacle(int body, bool blocks)
    {
        using var call = new Call();
        call.Check(gw_set_platform_obstacle(call.Use(this), body, blocks, call.Error));
    }

    /// <summary>A copy of the surfaces in and around the bounds, or of all, with the links that leave them.</summary>
    public PlatformMap CopyMap(Bounds? within = null)
    {
        using var call = new Call();
        return call.Own(gw_copy_platform_map(call.Use(this), call.StoreOptional(within), call.Error));
    }
}

/// <summary>
/// The scratch space of searches through a <see cref="PlatformGraph"/>, whose changes it sees. Give
/// each thread its own, for any number of agents. A route lasts until the next query.
/// </summary>
public sealed unsafe partial class PlatformPathfinder
{
    /// <summary>It keeps the graph's memory for as long as it lasts itself.</summary>
    public static PlatformPathfinder Create(PlatformGraph graph)
    {
        using var call = new Call();
        return call.Own(gw_make_platform_pathfinder(call.Keep(graph), call.Error));
    }

    /// <summary>The quickest walks, drops and jumps between two places of the feet.</summary>
    public PlatformRoute FindPath(Vec2 from, Vec2 to)
    {
        using Pin pin = PinToChange();
        return new PlatformRoute(UntilChange, gw_find_platform_path(Raw, from, to));
    }

    /// <summary>
    /// The velocity to give an agent's body before each step of the engine. Keep a steering for
    /// each agent, and start it as the default.
    /// </summary>
    public Vec2 Steer(ref Steering steering, Vec2 feet, Vec2 velocity, Vec2 goal, double seconds)
    {
        using Pin pin = PinToChange();
        fixed (Steering* raw = &steering)
        {
            return gw_steer_agent(Raw, raw, feet, velocity, goal, seconds);
        }
    }
}
