namespace Groundwork;

/// <summary>A level as triangles, in metres with y up.</summary>
public sealed unsafe partial class Mesh
{
    /// <summary>The mesh of a level's volume or regions. The level may be disposed of afterwards.</summary>
    public static Mesh Create(Level level, MeshOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_make_mesh(call.Use(level), call.Pass(options), call.Error));
    }

    /// <summary>Its bytes as glTF or a PNG. The level that it was made of gives nodes their extras.</summary>
    public byte[] Export(Format format, Level? level = null, ExportOptions? options = null)
    {
        using var call = new Call();
        gw_level* source = level is null ? null : call.Use(level);
        return call.OwnBytes(gw_export_mesh(call.Use(this), source, format, call.Pass(options), call.Error));
    }

    /// <summary>Writes it in the format of the path's extension. The file appears whole or not at all.</summary>
    public void Save(string path, Level? level = null, ExportOptions? options = null)
    {
        using var call = new Call();
        gw_level* source = level is null ? null : call.Use(level);
        call.Check(gw_save_mesh(call.Use(this), source, call.Text(path), call.Pass(options), call.Error));
    }
}
