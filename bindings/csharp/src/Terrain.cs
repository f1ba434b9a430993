namespace Groundwork;

/// <summary>
/// Ground that can be asked, carved, filled and broken off. Any number of threads may read it at
/// once, but an edit needs it alone.
/// </summary>
public sealed unsafe partial class Terrain
{
    /// <summary>Every chunk's id is below this.</summary>
    public int ChunkCount => Lease.Keep(gw_terrain_chunk_count(Raw));

    /// <summary>Every art chunk's id is below this.</summary>
    public int ArtChunkCount => Lease.Keep(gw_terrain_art_chunk_count(Raw));

    /// <summary>The level's materials come first, at the same indices.</summary>
    public int MaterialCount => Lease.Keep(gw_terrain_material_count(Raw));

    /// <summary>Copies a level's terrain, materials and art, so the level may be disposed of afterwards.</summary>
    public static Terrain Create(Level level, TerrainOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_make_terrain(call.Use(level), call.Pass(options), call.Error));
    }

    /// <summary>
    /// Loads a PNG or an Aseprite file as pixels alone, with no chunks. The level has its materials,
    /// entities and warnings, and belongs to the terrain.
    /// </summary>
    public static Terrain LoadPixels(string path, out Level level, LoadOptions? options = null)
    {
        using var call = new Call();
        gw_level* loaded;
        Terrain terrain = call.Own(gw_load_pixel_terrain(call.Text(path), call.Pass(options), &loaded, call.Error));
        level = new Level(new NativeHandle(loaded, terrain.Lease));
        return terrain;
    }

    /// <summary>The chunk of that id, or null if its square is empty. It lasts until the next edit.</summary>
    public TerrainChunk? GetChunk(int id)
    {
        using Pin pin = Pin();
        gw_terrain_chunk* chunk = gw_get_terrain_chunk(Raw, id);
        return chunk == null ? null : new TerrainChunk(UntilChange, chunk);
    }

    /// <summary>The art chunk of that id, or null. It lasts until the next edit.</summary>
    public ArtChunk? GetArtChunk(int id)
    {
        using Pin pin = Pin();
        gw_art_chunk* chunk = gw_get_terrain_art_chunk(Raw, id);
        return chunk == null ? null : new ArtChunk(UntilChange, chunk);
    }

    /// <summary>The material at an index below <see cref="MaterialCount"/>.</summary>
    public Material GetMaterial(int index)
    {
        using Pin pin = Pin();
        gw_material* material = gw_get_terrain_material(Raw, index);
        return material == null ? throw new ArgumentOutOfRangeException(nameof(index)) : new Material(Lease, material);
    }

    /// <summary>The index of the material of that name, which is made with the defaults if there is none.</summary>
    public int UseMaterial(string name)
    {
        using var call = new Call();
        int index = gw_use_terrain_material(call.Use(this), call.Text(name), call.Error);
        call.Check(index != Constants.Empty);
        return index;
    }

    /// <summary>Removes the ground in a circle, but for what is indestructible.</summary>
    public EditReport Carve(Vec2 center, double radius) => Carve([center], radius);

    /// <summary>Removes the ground in a circle, a capsule of two points, or a polygon with no radius.</summary>
    public EditReport Carve(ReadOnlySpan<Vec2> points, double radius = 0)
    {
        using var call = new Call();
        return Report(call, gw_carve(call.Edit(this), call.Brush(points, radius), call.Error));
    }

    /// <summary>Puts a material in a circle, over all but what is indestructible.</summary>
    public EditReport Fill(Vec2 center, double radius, int material) => Fill([center], radius, material);

    /// <summary>Puts a material in a circle, a capsule of two points, or a polygon with a radius of 0.</summary>
    public EditReport Fill(ReadOnlySpan<Vec2> points, double radius, int material)
    {
        using var call = new Call();
        return Report(call, gw_fill(call.Edit(this), call.Brush(points, radius), material, call.Error));
    }

    /// <summary>Removes all the ground that is connected to the point, and reports it as a dynamic body.</summary>
    public EditReport TakeGround(Vec2 point)
    {
        using var call = new Call();
        return Report(call, gw_take_ground(call.Edit(this), point, call.Error));
    }

    /// <summary>Makes the edit that a line of a log describes.</summary>
    public EditReport Replay(Edit edit)
    {
        using var call = new Call();
        return Report(call, gw_replay_edit(call.Edit(this), call.Use(edit), call.Error));
    }

    /// <summary>A chunk's art, made from the materials. It lasts until the next edit.</summary>
    public DrawList GenerateChunkArt(int id)
    {
        using var call = new Call();
        return call.Own(gw_generate_chunk_art(KeptUntilEdit(call), id, call.Error));
    }

    /// <summary>The same for a body of the level, or one that was taken. It lasts as long as the body.</summary>
    public DrawList GenerateBodyArt(Body body)
    {
        using var call = new Call();
        call.Keep(body.Lease);
        return call.Own(gw_generate_body_art(call.Keep(this), body.Raw, call.Error));
    }

    internal gw_terrain* KeptUntilEdit(Call call)
    {
        call.Keep(UntilChange);
        return Raw;
    }

    internal EditReport Report(Call call, gw_edit_report* result)
    {
        if (result != null)
        {
            Handle.Change();
        }
        EditReport report = call.Own(result);
        report.Handle.Borrowed = UntilChange;
        return report;
    }
}

/// <summary>The damage done to a terrain or a volume, to be replayed.</summary>
public sealed unsafe partial class EditLog
{
    /// <summary>Reads a log from memory. The name is what messages call it.</summary>
    public static EditLog Read(ReadOnlySpan<byte> text, string? name = null, Host? host = null)
    {
        using var call = new Call();
        fixed (byte* data = &text.Start())
        {
            gw_bytes bytes = Call.Bytes(data, text.Length);
            return call.Own(gw_read_edit_log(bytes, call.OptionalText(name), call.Pass(host), call.Error));
        }
    }

    /// <summary>One edit as a line of a log, which reads back exactly. Join such lines to make a log.</summary>
    public static string WriteLine(EditOp op, ReadOnlySpan<Vec2> points, double radius, string material = "", Host? host = null) =>
        WriteLine(op, MemoryMarshal.Cast<Vec2, double>(points), 2, radius, material, host);

    /// <summary>One edit of a volume as a line of a log.</summary>
    public static string WriteLine(EditOp op, ReadOnlySpan<Vec3> points, double radius, string material = "", Host? host = null)
    {
        double[] coordinates = Array.ConvertAll(MemoryMarshal.Cast<Vec3, float>(points).ToArray(), value => (double)value);
        return WriteLine(op, coordinates, 3, radius, material, host);
    }

    private static string WriteLine(EditOp op, ReadOnlySpan<double> coordinates, int dimensions, double radius, string material, Host? host)
    {
        using var call = new Call();
        fixed (double* first = &coordinates.Start())
        {
            var edit = new gw_edit
            {
                op = op,
                dimensions = dimensions,
                coordinates = first,
                point_count = coordinates.Length / dimensions,
                radius = radius,
                material = call.Text(material),
            };
            return call.OwnText(gw_write_edit_log(&edit, 1, call.Pass(host), call.Error));
        }
    }
}
