namespace Groundwork;

public sealed unsafe partial class Terrain
{
    private MaterialMap? _map;

    /// <summary>The terrain as a byte for each pixel. The first call makes it, and edits keep it up to date.</summary>
    public MaterialMap GetMaterialMap() => _map ??= MakeMaterialMap();

    /// <summary>The rectangle around all that has changed in the map since the last call, or all zero.</summary>
    public Crop TakeDirtyPixels()
    {
        using Pin pin = Pin();
        return gw_take_dirty_pixels(Raw);
    }

    /// <summary>
    /// Brings a rectangle of the game's own picture of the terrain up to date. The picture has the
    /// map's size, four bytes a pixel, and the stride's number of bytes a row.
    /// </summary>
    public void MaskArt(Crop pixels, Span<byte> rgba, int stride)
    {
        using Pin pin = Pin();
        MaterialMap map = GetMaterialMap();
        long row = 4L * map.Width;
        if (stride < row || rgba.Length < ((long)stride * (map.Height - 1)) + row)
        {
            throw new ArgumentException($"The picture must have the map's {map.Width} by {map.Height} pixels.", nameof(rgba));
        }
        fixed (byte* first = rgba)
        {
            gw_mask_art(Raw, pixels, first, (nuint)stride);
        }
    }

    private MaterialMap MakeMaterialMap()
    {
        using var call = new Call();
        gw_material_map* map = gw_get_material_map(call.Use(this), call.Error);
        call.Check(map != null);
        return new MaterialMap(Lease, map);
    }
}
