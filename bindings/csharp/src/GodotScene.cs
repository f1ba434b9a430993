namespace Groundwork;

public sealed unsafe partial class GodotScene
{
    /// <summary>A level's .tscn file, with warnings of all that Godot cannot express.</summary>
    public static GodotScene Create(Level level, ExportOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_make_godot_scene(call.Keep(level), call.Pass(options), call.Error));
    }

    /// <summary>Whether the project that a scene at that path would belong to has this version of the add-on.</summary>
    public static bool HasAddon(string scenePath)
    {
        using var call = new Call();
        return gw_has_godot_addon(call.Text(scenePath));
    }

    /// <summary>Writes the add-on into that project, over any other version.</summary>
    public static void SaveAddon(string scenePath)
    {
        using var call = new Call();
        call.Check(gw_save_godot_addon(call.Text(scenePath), call.Error));
    }
}
