using System.Text;

namespace Groundwork.Tests;

internal static class LevelTests
{
    public static void ALevelHasWhatWasDrawn()
    {
        using Level level = Level.Load(Write("höhle 洞.svg", Drawing));
        Equal(new Bounds(new(0, 0), new(400, 200)), level.Bounds);
        True(level.Files[0].EndsWith("höhle 洞.svg", StringComparison.Ordinal));
        Body crate = level.Bodies[level.BodyIndex("Kiste größe 📦")];
        Equal(("Kiste größe 📦", BodyType.Dynamic, "dynamic"), (crate.Name, crate.Type, crate.TypeName));
        Equal(new Bounds(new(20, 20), new(52, 52)), crate.Bounds);
        Equal(4, crate.Pieces[0].Points.AsSpan().Length);
        Equal(3, crate.Properties.Find("loot")!.Value.Number);
        True(crate.Properties.Find("lute") is null && crate.Path is null && !level.HasVolume);
        Equal(new Vec2(100, 80), level.FindEntity("start")!.Value.Position);
        Equal((0, -1), (level.EntityIndex(level.Entities[0].Id), level.JointIndex(new string('ü', 999))));
        Throws<ArgumentOutOfRangeException>(() => level.Bodies[2]);
        Throws<ArgumentOutOfRangeException>(() => crate.Pieces[0].Points[4]);
    }

    public static void OptionsReachTheLibrary()
    {
        using Level level = LoadDrawing(new LoadOptions { Scale = 2, Triangles = true, Rules = { "fill=#406020 -> material=mörtel" } });
        Region ground = level.Bodies[0].Regions[0];
        Equal((800, "mörtel"), ((int)level.Bounds.Max.X, level.Materials[ground.Material].Name));
        Equal(18, ground.Triangles.Count);
    }

    public static void AnErrorHasItsFileAndLine()
    {
        string path = Write("kaputt: ö.svg", "<svg xmlns='http://www.w3.org/2000/svg'>\n\n<g></svg>");
        GroundworkException error = Throws<GroundworkException>(() => Level.Load(path));
        Equal((Status.BadInput, path, 3), (error.Status, error.File, error.Line));
        error = Throws<GroundworkException>(() => Level.Load("missing.svg"));
        Equal((Status.FileError, "missing.svg", 0), (error.Status, error.File, error.Line));
        using Terrain terrain = MakeTerrain();
        error = Throws<GroundworkException>(() => terrain.Carve(new Vec2(0, 0), double.NaN));
        Equal((Status.BadArgument, (string?)null), (error.Status, error.File));
        Throws<GroundworkException>(() => Level.Load([]));
        Throws<ArgumentException>(() => Level.Load("level.svg\0.png"));
        Throws<ArgumentNullException>(() => Terrain.Create(null!));
    }

    public static void ASavedLevelReadsBack()
    {
        using Level level = LoadDrawing();
        string path = Path.Combine(Folder, "saved.json");
        level.Save(path);
        using Level again = Level.Read(File.ReadAllBytes(path));
        True(level.Export(Format.Json).SequenceEqual(again.Export(Tools.FormatOfPath(path))));
        Equal(File.ReadAllText(path), level.ToJson());
    }

    public static void AMeshIsExported()
    {
        using Level level = LoadDrawing();
        using Mesh mesh = Mesh.Create(level, new MeshOptions { Depth = 32 });
        Equal(mesh.TriangleCount * 3, mesh.Nodes.SelectMany(node => node.Primitives).Sum(part => part.Indices.Count));
        byte[] glb = mesh.Export(Format.Glb, level);
        Equal("glTF", Encoding.ASCII.GetString(glb, 0, 4));
        mesh.Save(Path.Combine(Folder, "mesh.glb"), level);
        True(glb.SequenceEqual(File.ReadAllBytes(Path.Combine(Folder, "mesh.glb"))));
    }

    public static void AGodotProjectGetsItsSceneAndAddon()
    {
        using Level level = LoadDrawing();
        using GodotScene scene = GodotScene.Create(level, new ExportOptions { GodotScenes = { "start=res://hero.tscn" } });
        True(Encoding.UTF8.GetString(scene.Content.AsSpan()).Contains("res://hero.tscn"));
        string path = Path.ChangeExtension(Write("project.godot", ""), "tscn");
        True(!GodotScene.HasAddon(path));
        GodotScene.SaveAddon(path);
        True(GodotScene.HasAddon(path));
    }

    public static void TilesHavePlacesAndPictures()
    {
        using Level level = Level.Load("examples/levels/cavern.tmx", new LoadOptions { Art = true });
        TileLayer layer = level.TileLayers[0];
        Equal(new Vec2(layer.Origin.X + (2 * layer.Across.X), layer.Origin.Y + layer.Down.Y), layer.CellPosition(2, 1));
        True(level.LoadPicture(level.Tiles[0].Source).SequenceEqual(File.ReadAllBytes("examples/levels/cavern-tiles.png")));
    }

    public static void AWatcherReloadsAndSurvivesABadSave()
    {
        string path = Write("watched.svg", Drawing);
        using Watcher watcher = Watcher.Watch(path, new LoadOptions { Rules = { "fill=#406020 -> material=clay" } });
        True(watcher.Level is null);
        Equal(WatchEvent.Loaded, watcher.Poll());
        Level first = watcher.Level!;
        using Level derived = first.With(Terrain.Create(first));
        first.Dispose();
        Write("watched.svg", "<svg>\n<oops");
        Equal((WatchEvent.Failed, 2), (AwaitEvent(watcher), watcher.Error!.Line));
        True(watcher.Level == first);

        GC.Collect();
        Write("watched.svg", Drawing.Replace("width=\"400\" height=\"200\"", "width=\"4000\" height=\"200\""));
        Equal(WatchEvent.Loaded, AwaitEvent(watcher));
        Equal((400.0, 4000.0), (first.Bounds.Max.X, watcher.Level!.Bounds.Max.X));
        True(watcher.Error is null && watcher.Level.Materials.Any(material => material.Name == "clay"));
        watcher.Poll();
        Throws<ObjectDisposedException>(() => first.Bounds);
        Throws<ObjectDisposedException>(() => derived.Entities);
        watcher.Dispose();
        Throws<ObjectDisposedException>(() => watcher.Level.Bounds);
    }

    public static void ToolsCheckAndSuggest()
    {
        string path = Path.Combine(Folder, "bytes");
        Tools.CheckDestination(path, []);
        Tools.SaveBytes([1, 2], path);
        Equal(2, File.ReadAllBytes(path).Length);
        Equal(Status.BadArgument, Throws<GroundworkException>(() => Tools.CheckDestination(path, [path])).Status);
        Equal(("größer", (string?)null), (Tools.SuggestWord("größre", ["klein", "größer"]), Tools.SuggestWord("x", ["klein"])));
        True(Tools.SuggestMaterials("examples/levels/island.png").Contains("\"color\""));
    }
}
