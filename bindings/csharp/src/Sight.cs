namespace Groundwork;

/// <summary>
/// All that casts a shadow or blocks a view. Any number of threads may read it at once, but a
/// change needs it alone.
/// </summary>
public sealed unsafe partial class Occluders
{
    private Terrain? _terrain;

    /// <summary>The occluders of a level, which may be disposed of afterwards.</summary>
    public static Occluders Create(Level level, OccluderOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_make_occluders(call.Use(level), call.Pass(options), call.Error));
    }

    /// <summary>The same for a terrain as it is now. Give the report of each edit to <see cref="Update"/>.</summary>
    public static Occluders Create(Terrain terrain, OccluderOptions? options = null)
    {
        using var call = new Call();
        Occluders made = call.Own(gw_make_terrain_occluders(call.Keep(terrain), call.Pass(options), call.Error));
        made._terrain = terrain;
        return made;
    }

    /// <summary>Follows an edit or a rollback, before the next. With no report, it rebuilds everything.</summary>
    public void Update(EditReport? report = null)
    {
        using var call = new Call();
        call.Check(gw_update_occluders(call.Use(this), call.Follow(report, _terrain), call.Error));
    }

    /// <summary>Says whether one of the level's bodies, where it was drawn, occludes. This shuts or opens a door.</summary>
    public void SetOccluder(int body, bool occludes)
    {
        using var call = new Call();
        call.Check(gw_set_occluder(call.Use(this), body, occludes, call.Error));
    }

    /// <summary>The outlines for a renderer of shadows, with no seams. Given bounds, they are cut off somewhere outside those.</summary>
    public Polylines CopyOutlines(Bounds? within = null)
    {
        using var call = new Call();
        return call.Own(gw_copy_occluder_outlines(call.Use(this), call.StoreOptional(within), call.Error));
    }

    /// <summary>Whether nothing occludes the segment.</summary>
    public bool LineOfSight(Vec2 from, Vec2 to)
    {
        using Pin pin = Pin();
        return gw_line_of_sight(Raw, from, to);
    }
}

/// <summary>The scratch space of visibility polygons. It sees the occluders' changes. Give each thread its own.</summary>
public sealed unsafe partial class Viewer
{
    /// <summary>It keeps the occluders' memory for as long as it lasts itself.</summary>
    public static Viewer Create(Occluders occluders)
    {
        using var call = new Call();
        return call.Own(gw_make_viewer(call.Keep(occluders), call.Error));
    }

    /// <summary>All that can be seen from the eye within the range. It lasts until the next is found.</summary>
    public Visibility FindVisibility(Vec2 eye, double range)
    {
        using Pin pin = PinToChange();
        return new Visibility(UntilChange, gw_find_visibility(Raw, eye, range));
    }
}
