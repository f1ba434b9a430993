namespace Groundwork;

/// <summary>The add-on, in the Godot project that a scene at some path would belong to.</summary>
public static unsafe class GodotAddon
{
    /// <summary>Whether the project has this version of it.</summary>
    public static bool IsInstalled(string scenePath)
    {
        using var call = new Call();
        return gw_has_godot_addon(call.Text(scenePath));
    }

    /// <summary>Writes it as addons/groundwork, over any other version.</summary>
    public static void Install(string scenePath)
    {
        using var call = new Call();
        call.Check(gw_save_godot_addon(call.Text(scenePath), call.Error));
    }
}
