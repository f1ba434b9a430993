namespace Groundwork;

/// <summary>The geometry kernel, for shapes that come from no level.</summary>
public static unsafe class Geometry
{
    /// <summary>The step for an arc as SVG gives it, with the rotation in radians.</summary>
    public static Step ArcStep(Vec2 from, Vec2 to, Vec2 radii, double rotation, bool large, bool positiveSweep) =>
        gw_arc_step(from, to, radii, rotation, large, positiveSweep);

    /// <summary>One polyline for each subpath, within the tolerance of its curves.</summary>
    public static Polylines Flatten(ReadOnlySpan<Step> path, GeometryOptions? options = null)
    {
        using var call = new Call();
        fixed (Step* steps = &path.Start())
        {
            return call.Own(gw_flatten(new() { steps = steps, count = path.Length }, call.Pass(options), call.Error));
        }
    }

    /// <summary>The area that the pen paints along the path.</summary>
    public static Regions Stroke(ReadOnlySpan<Step> path, Pen pen, GeometryOptions? options = null)
    {
        using var call = new Call();
        gw_pen raw = (pen ?? throw new ArgumentNullException(nameof(pen))).ToNative(call);
        fixed (Step* steps = &path.Start())
        {
            return call.Own(gw_stroke(new() { steps = steps, count = path.Length }, &raw, call.Pass(options), call.Error));
        }
    }

    /// <summary>Lays the shapes down in order. The regions do not overlap, and share their borders exactly.</summary>
    public static Regions Overlay(IEnumerable<Shape> shapes, GeometryOptions? options = null)
    {
        // The result has no need of the copied shapes, so they go with a call of their own.
        using var input = new Call();
        using var call = new Call();
        gw_shape[] raw = shapes.Select(shape => shape.ToNative(input)).ToArray();
        return call.Own(gw_overlay(input.Copy(raw), raw.Length, call.Pass(options), call.Error));
    }

    /// <summary>The outlines of a byte for each pixel, in rows from the top: 0 is empty, and else a material plus 1.</summary>
    public static Regions Trace(ReadOnlySpan<byte> pixels, int width, int height, GeometryOptions? options = null)
    {
        if (pixels.Length != (long)width * height)
        {
            throw new ArgumentException($"There are {pixels.Length} bytes for {width} by {height} pixels.", nameof(pixels));
        }
        using var call = new Call();
        fixed (byte* first = &pixels.Start())
        {
            return call.Own(gw_trace(first, width, height, call.Pass(options), call.Error));
        }
    }

    /// <summary>Grows the regions as one shape, or shrinks them if the distance is negative. The join shapes corners that open out.</summary>
    public static Regions Offset(NativeList<Region> regions, double distance, Join join = Join.Round, double miterLimit = 4, GeometryOptions? options = null)
    {
        using var call = new Call();
        call.Use(regions.Lease);
        return call.Own(gw_offset((gw_region*)regions.Raw, regions.Count, distance, join, miterLimit, call.Pass(options), call.Error));
    }

    /// <summary>The constrained Delaunay triangles of a region, on its own points.</summary>
    public static Triangles Triangulate(Region region, GeometryOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_triangulate(call.Use(region), call.Pass(options), call.Error));
    }

    /// <summary>Convex pieces that match the regions to within 0.02 m, and leave no crack.</summary>
    public static Pieces ConvexPieces(NativeList<Region> regions, GeometryOptions? options = null)
    {
        using var call = new Call();
        call.Use(regions.Lease);
        return call.Own(gw_convex_pieces((gw_region*)regions.Raw, regions.Count, call.Pass(options), call.Error));
    }

    /// <summary>Loops around the outside of the regions, never along a seam between two of them.</summary>
    public static Chains OutlineChains(NativeList<Region> regions, GeometryOptions? options = null)
    {
        using var call = new Call();
        call.Use(regions.Lease);
        return call.Own(gw_outline_chains((gw_region*)regions.Raw, regions.Count, call.Pass(options), call.Error));
    }
}

/// <summary>An input of <see cref="Geometry.Overlay"/>. Its rings may cross, touch and wind either way.</summary>
public sealed unsafe class Shape(params IReadOnlyList<Vec2>[] rings)
{
    /// <summary>Closed outlines that do not repeat their first points.</summary>
    public IReadOnlyList<IReadOnlyList<Vec2>> Rings { get; } = rings;

    /// <summary>Which parts of the rings are inside.</summary>
    public FillRule FillRule { get; set; }

    /// <summary>What it does to the shapes before it.</summary>
    public Operation Operation { get; set; }

    /// <summary>Any number from 0 up.</summary>
    public int Material { get; set; }

    internal gw_shape ToNative(Call call) => new()
    {
        rings = call.Copy(Rings.Select(ring => new gw_ring { points = call.Copy(ring), count = ring.Count })),
        ring_count = Rings.Count,
        fill_rule = FillRule,
        operation = Operation,
        material = Material,
    };
}

/// <summary>How a path is stroked, with SVG's meanings and defaults.</summary>
public sealed unsafe class Pen
{
    /// <summary>Across the stroke.</summary>
    public double Width { get; set; } = 1;

    /// <summary>The shape of each end.</summary>
    public Cap Cap { get; set; }

    /// <summary>The shape of each corner.</summary>
    public Join Join { get; set; }

    /// <summary>In widths; at least 1.</summary>
    public double MiterLimit { get; set; } = 4;

    /// <summary>Lengths that are drawn and skipped in turn; none for a solid stroke.</summary>
    public IReadOnlyList<double> Dashes { get; set; } = [];

    /// <summary>How far into the dashes the stroke starts.</summary>
    public double DashOffset { get; set; }

    internal gw_pen ToNative(Call call) => new()
    {
        width = Width,
        cap = Cap,
        join = Join,
        miter_limit = MiterLimit,
        dashes = call.Copy(Dashes),
        dash_count = Dashes.Count,
        dash_offset = DashOffset,
    };
}
