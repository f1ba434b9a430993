namespace Groundwork.Tests;

internal static class GeometryTests
{
    public static void ShapesBecomeColliders()
    {
        using Regions regions = Geometry.Overlay([
            new Shape(Square(0, 90)) { Material = 2 },
            new Shape(Square(30, 60)) { Operation = Operation.Difference },
        ]);
        Equal((1, 2, 2), (regions.Count, regions[0].Rings.Count, regions[0].Material));
        using Triangles triangles = Geometry.Triangulate(regions[0]);
        using Pieces pieces = Geometry.ConvexPieces(regions.Items);
        using Chains chains = Geometry.OutlineChains(regions.Items);
        Equal((24, 4, 2, 4), (triangles.Indices.Count, pieces.Count, chains.Count, chains[0].Materials.Count));
    }

    public static void RegionsGrowAndShrink()
    {
        using Regions square = Geometry.Overlay([new Shape(Square(0, 90))]);
        using Regions mitered = Geometry.Offset(square.Items, 5, Join.Miter), round = Geometry.Offset(square.Items, 5), gone = Geometry.Offset(square.Items, -50);
        True(mitered[0].Rings[0].Points.Contains(new Vec2(95, 95)) && round[0].Rings[0].Points.Count > 4 && gone.Count == 0);
    }

    public static void PathsAreFlattenedAndStroked()
    {
        Step start = new() { Verb = Verb.Move };
        using Polylines lines = Geometry.Flatten([start, Geometry.ArcStep(default, new(20, 0), new(10, 10), 0, false, true)]);
        Near(-10, lines[0].Points.Min(point => point.Y), 0.3);
        using Regions dashes = Geometry.Stroke([start, new() { Verb = Verb.Line, To = new(50, 0) }], new Pen { Width = 4, Dashes = [10] });
        Equal((3, 2.0), (dashes.Count, dashes[0].Rings[0].Points.Max(point => point.Y)));
    }

    public static void PixelsAreTraced()
    {
        using Regions regions = Geometry.Trace([1, 0, 3, 1, 0, 3], 3, 2);
        Equal("0 2", string.Join(" ", regions.Items.Select(region => region.Material).OrderBy(material => material)));
        Throws<ArgumentException>(() => Geometry.Trace([1], 3, 2));
    }

    private static Vec2[] Square(double low, double high) => [new(low, low), new(high, low), new(high, high), new(low, high)];
}
