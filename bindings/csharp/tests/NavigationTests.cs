namespace Groundwork.Tests;

internal static class NavigationTests
{
    private const int Door = 1, Gate = 1;

    private static readonly Vec2 s_west = new(50, 50), s_east = new(270, 50), s_inWall = new(165, 50);
    private static readonly Vec2 s_below = new(20, 300), s_above = new(280, 240);
    private static readonly Bounds s_farAway = new(new(9000, 9000), new(9001, 9001));

    public static void PathsGoThroughAnOpenDoor()
    {
        using Level level = LoadRooms();
        using Navigation navigation = Navigation.Create(level, 10);
        using Pathfinder finder = Pathfinder.Create(navigation);
        Equal((RouteStatus.Unreachable, false), (finder.FindPath(s_west, s_east).Status, finder.PointsConnect(s_west, s_east)));
        Near(90, finder.FindPathTowards(s_west, s_east).Length, 0.3);
        True(finder.NearestReachablePoint(s_west, s_east, out Vec2 nearest));
        Near(140, nearest.X, 0.3);
        True(!navigation.NearestFreePoint(s_inWall, 5, out _) && navigation.NearestFreePoint(s_inWall, double.PositiveInfinity, out nearest));
        Near(180, nearest.X, 0.3);
        Equal(new Vec2(0, 60), finder.SteerTowards(s_west, new(50, 150), 60, 0.1));

        navigation.SetObstacle(Door, false);
        Route route = finder.FindPath(s_west, s_east);
        Equal((RouteStatus.Found, s_west, s_east), (route.Status, route.Points[0], route.Points[^1]));
        Near(400, route.Length, 10);
        Throws<GroundworkException>(() => navigation.SetObstacle(9, true));
        Throws<GroundworkException>(() => Navigation.Create(level, -1));
    }

    public static void ALevelsMeshGoesWithIt()
    {
        using Level plain = LoadRooms(), level = LoadRooms(new LoadOptions { Navigation = 10 });
        using Navigation navigation = Navigation.Create(plain, 10);
        using NavigationMesh all = navigation.CopyMesh(), corner = navigation.CopyMesh(new Bounds(new(20, 20), new(30, 30)));
        True(plain.Navigation is null && corner.Polygons.Count > 0 && corner.Polygons.Count < all.Polygons.Count);
        NavigationMesh own = level.Navigation!;
        own.Dispose();
        True(own.Polygons.SelectMany(polygon => polygon.Neighbors).SequenceEqual(all.Polygons.SelectMany(polygon => polygon.Neighbors)));
        level.Dispose();
        Throws<ObjectDisposedException>(() => own.Radius);
    }

    public static void EditsAreFollowed()
    {
        using Level level = LoadRooms();
        using Terrain terrain = Terrain.Create(level), other = Terrain.Create(level);
        using Navigation navigation = Navigation.Create(terrain, 10);
        using Occluders occluders = Occluders.Create(terrain);
        using Pathfinder finder = Pathfinder.Create(navigation);
        using TerrainSnapshot whole = terrain.Snapshot();
        using EditReport report = terrain.Carve(new Vec2(160, 50), 30), foreign = other.Carve(s_west, 1);
        navigation.Update(report);
        occluders.Update(report);
        Equal((220.0, true), (finder.FindPath(s_west, s_east).Length, occluders.LineOfSight(s_west, s_east)));

        terrain.Restore(whole).Dispose();
        Throws<ObjectDisposedException>(() => navigation.Update(report));
        Throws<ArgumentException>(() => navigation.Update(foreign));
        navigation.Update();
        occluders.Update();
        True(!finder.PointsConnect(s_west, s_east) && !occluders.LineOfSight(s_west, s_east));
    }

    public static void APlatformGraphHasJumps()
    {
        using Level level = LoadStep();
        using PlatformGraph graph = PlatformGraph.Create(level);
        using PlatformPathfinder finder = PlatformPathfinder.Create(graph);
        PlatformRoute route = finder.FindPath(s_below, s_above);
        True(route.Status == PlatformStatus.Found && route.Moves.Any(move => move.Kind == MoveKind.Jump && move.Velocity.Y < 0));
        using PlatformMap map = graph.CopyMap(), none = graph.CopyMap(s_farAway);
        True(map.Surfaces.Count >= 2 && map.Links.Count > 0 && none.Surfaces.Count == 0);
        True(level.Export(Format.Svg, new ExportOptions { PlatformMap = map }).Length > level.Export(Format.Svg).Length);
        graph.SetObstacle(Gate, true);
        Equal(PlatformStatus.Unreachable, finder.FindPath(s_below, s_above).Status);
    }

    public static void APlatformGraphTakesARamp()
    {
        using Level level = LoadStep();
        using Terrain terrain = Terrain.Create(level);
        using PlatformGraph graph = PlatformGraph.Create(terrain, new AgentOptions { JumpHeight = 0 });
        using PlatformPathfinder finder = PlatformPathfinder.Create(graph);
        Equal(PlatformStatus.Unreachable, finder.FindPath(s_below, s_above).Status);
        using EditReport report = terrain.Fill([new(40, 300), new(200, 240), new(200, 300)], 0, 0);
        graph.Update(report);
        Equal(PlatformStatus.Found, finder.FindPath(s_below, s_above).Status);
    }

    public static void SteeringRemembersItsJump()
    {
        using Level level = LoadStep();
        using PlatformGraph graph = PlatformGraph.Create(level);
        using PlatformPathfinder finder = PlatformPathfinder.Create(graph);
        Steering steering = default;
        Vec2 feet = s_below, velocity = default;
        for (int step = 0; step < 120 && !steering.InFlight; step++)
        {
            feet.X += velocity.X / 60;
            velocity = finder.Steer(ref steering, feet, velocity, s_above, 1.0 / 60);
        }
        True(steering.InFlight && steering.Move.Kind == MoveKind.Jump && velocity.Y < 0);
        double elapsed = steering.Elapsed;
        finder.Steer(ref steering, new(feet.X + (velocity.X / 60), feet.Y + (velocity.Y / 60)), velocity, s_above, 1.0 / 60);
        Near(elapsed + (1.0 / 60), steering.Elapsed, 1e-9);
    }

    public static void SightStopsAtWhatIsOpaque()
    {
        using Level level = LoadRooms();
        using Occluders occluders = Occluders.Create(level), glazed = Occluders.Create(level, new OccluderOptions { Transparent = ["glass"] });
        using Viewer viewer = Viewer.Create(occluders);
        using Polylines all = occluders.CopyOutlines(), none = occluders.CopyOutlines(s_farAway);
        Equal((1, true, 0), (all.Count, all[0].Closed, none.Count));
        Vec2 eye = new(100, 230), beyond = new(200, 230);
        Near(150, viewer.FindVisibility(eye, 80).Points.Max(point => point.X), 1e-6);
        Equal(VisibilityStatus.EyeBlocked, viewer.FindVisibility(s_inWall, 80).Status);
        Equal((false, true), (occluders.LineOfSight(eye, beyond), glazed.LineOfSight(eye, beyond)));
        occluders.SetOccluder(Door, false);
        Near(180, viewer.FindVisibility(eye, 80).Points.Max(point => point.X), 1e-6);
    }
}
