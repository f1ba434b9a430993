namespace Groundwork;

/// <summary>Materials, bodies with their colliders, joints, entities and art. Points are pixels, y down.</summary>
public sealed unsafe partial class Level
{
    /// <summary>Whether it came from a recipe or a saved volume.</summary>
    public bool HasVolume => Lease.Keep(Raw->volume != null);

    /// <summary>Loads any kind of source. Its content decides which, not its name.</summary>
    public static Level Load(string path, LoadOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_load_level(call.Text(path), call.Pass(options), call.Error));
    }

    /// <summary>Loads a source from memory. The files that it refers to are looked for beside the path.</summary>
    public static Level Load(ReadOnlySpan<byte> source, string? path = null, LoadOptions? options = null)
    {
        using var call = new Call();
        fixed (byte* data = &source.Start())
        {
            gw_bytes bytes = Call.Bytes(data, source.Length);
            return call.Own(gw_load_level_from_memory(bytes, call.OptionalText(path), call.Pass(options), call.Error));
        }
    }

    /// <summary>Reads a level's JSON, or a saved volume.</summary>
    public static Level Read(ReadOnlySpan<byte> content, Host? host = null)
    {
        using var call = new Call();
        fixed (byte* data = &content.Start())
        {
            return call.Own(gw_read_level(Call.Bytes(data, content.Length), call.Pass(host), call.Error));
        }
    }

    /// <summary>The first entity of that kind, or null.</summary>
    public Entity? FindEntity(string kind)
    {
        using Pin pin = Pin();
        fixed (byte* text = Utf8.Terminated(kind, stackalloc byte[Utf8.ShortSize]))
        {
            gw_entity* entity = gw_find_entity(Raw, text);
            return entity == null ? null : new Entity(Lease, entity);
        }
    }

    /// <summary>The index of the body that has this id, or else this name; otherwise -1.</summary>
    public int BodyIndex(string idOrName) => IndexOf(idOrName, &gw_body_index);

    /// <summary>The index of the joint that has this id, or else this name; otherwise -1.</summary>
    public int JointIndex(string idOrName) => IndexOf(idOrName, &gw_joint_index);

    /// <summary>The index of the entity that has this id, or else this name; otherwise -1.</summary>
    public int EntityIndex(string idOrName) => IndexOf(idOrName, &gw_entity_index);

    /// <summary>Reads the models, textures and pictures that the level names.</summary>
    public Assets LoadAssets(Host? host = null)
    {
        using var call = new Call();
        return call.Own(gw_load_assets(call.Use(this), call.Pass(host), call.Error));
    }

    /// <summary>The file of a picture that the level names, for any image library to decode.</summary>
    public byte[] LoadPicture(string source, Host? host = null)
    {
        using var call = new Call();
        return call.OwnBytes(gw_load_picture(call.Use(this), call.Text(source), call.Pass(host), call.Error));
    }

    /// <summary>
    /// All that there is to draw, from back to front. With a terrain, the ground is as edits have
    /// left it, and the list lasts until the next edit.
    /// </summary>
    public DrawList MakeDrawList(Terrain? terrain = null, DrawOptions? options = null)
    {
        using var call = new Call();
        gw_terrain* ground = terrain is null ? null : terrain.KeptUntilEdit(call);
        return call.Own(gw_make_draw_list(call.Keep(this), ground, call.Pass(options), call.Error));
    }

    /// <summary>The level's JSON, which <see cref="Read"/> takes back as UTF-8.</summary>
    public string ToJson(Host? host = null)
    {
        using var call = new Call();
        return call.OwnText(gw_write_level(call.Use(this), call.Pass(host), call.Error));
    }

    /// <summary>The level's bytes in a format.</summary>
    public byte[] Export(Format format, ExportOptions? options = null)
    {
        using var call = new Call();
        return call.OwnBytes(gw_export_level(call.Use(this), format, call.Pass(options), call.Error));
    }

    /// <summary>Writes it in the format of the path's extension. The file appears whole or not at all.</summary>
    public void Save(string path, ExportOptions? options = null)
    {
        using var call = new Call();
        call.Check(gw_save_level(call.Use(this), call.Text(path), call.Pass(options), call.Error));
    }

    /// <summary>This level, with the ground and art of a terrain that was made of it.</summary>
    public Level With(Terrain terrain)
    {
        using var call = new Call();
        return call.Own(gw_level_of_terrain(call.Keep(this), call.Keep(terrain), call.Error));
    }

    /// <summary>This level, with the voxels and standing entities of a volume that was made of it.</summary>
    public Level With(Volume volume)
    {
        using var call = new Call();
        return call.Own(gw_level_of_volume(call.Keep(this), call.Keep(volume), call.Error));
    }

    private int IndexOf(string idOrName, delegate*<gw_level*, byte*, int> find)
    {
        using Pin pin = Pin();
        fixed (byte* text = Utf8.Terminated(idOrName, stackalloc byte[Utf8.ShortSize]))
        {
            return find(Raw, text);
        }
    }
}
