namespace Groundwork;

/// <summary>
/// Voxel ground that can be asked, blasted and drawn. A voxel is a metre, and y points up. Any
/// number of threads may read it at once, but an edit or a remesh needs it alone.
/// </summary>
public sealed unsafe partial class Volume
{
    /// <summary>How many voxels it has along each axis.</summary>
    public Vec3 Size => Lease.Keep(gw_volume_size(Raw));

    /// <summary>Every chunk's id is below this.</summary>
    public int ChunkCount => Lease.Keep(gw_volume_chunk_count(Raw));

    /// <summary>Copies a level's voxels, materials and entities, so the level may be disposed of afterwards.</summary>
    public static Volume Create(Level level, VolumeOptions? options = null)
    {
        using var call = new Call();
        return call.Own(gw_make_volume(call.Use(level), call.Pass(options), call.Error));
    }

    /// <summary>Equal for two volumes whose voxels agree, on any machine.</summary>
    public ulong Checksum()
    {
        using Pin pin = Pin();
        return gw_volume_checksum(Raw);
    }

    /// <summary>The material of the voxel that holds a point, or <see cref="Constants.Empty"/>.</summary>
    public int MaterialAt(Vec3 point)
    {
        using Pin pin = Pin();
        return gw_volume_material_at(Raw, point);
    }

    /// <summary>The first surface at which a ray enters the solid.</summary>
    public bool CastRay(Vec3 from, Vec3 to, out VolumeHit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (VolumeHit* raw = &hit)
        {
            return gw_cast_volume_ray(Raw, from, to, raw);
        }
    }

    /// <summary>Whether a sphere reaches into the solid, and its deepest contact.</summary>
    public bool OverlapSphere(Vec3 center, float radius, out VolumeHit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (VolumeHit* raw = &hit)
        {
            return gw_overlap_sphere(Raw, center, radius, raw);
        }
    }

    /// <summary>Removes the voxels in a sphere, but for what is indestructible.</summary>
    public VolumeReport Carve(Vec3 center, float radius) => Carve(new Capsule(center, center, radius));

    /// <summary>Removes the voxels under the brush, but for what is indestructible.</summary>
    public VolumeReport Carve(Capsule brush)
    {
        using var call = new Call();
        return call.Own(gw_carve_volume(call.Edit(this), brush, call.Error));
    }

    /// <summary>Puts one of the level's materials under the brush.</summary>
    public VolumeReport Fill(Capsule brush, int material)
    {
        using var call = new Call();
        return call.Own(gw_fill_volume(call.Edit(this), brush, material, call.Error));
    }

    /// <summary>Changes the material of the solid under the brush.</summary>
    public VolumeReport Paint(Capsule brush, int material)
    {
        using var call = new Call();
        return call.Own(gw_paint_volume(call.Edit(this), brush, material, call.Error));
    }

    /// <summary>Removes all that is connected to the voxel at a point. It is the report's island, and lasts as long as that.</summary>
    public VolumeReport TakeIsland(Vec3 point)
    {
        using var call = new Call();
        return call.Own(gw_take_island(call.Edit(this), point, call.Error));
    }

    /// <summary>Adds an island's <see cref="Island.Voxels"/>, rotated, with its centre of mass at the position.</summary>
    public VolumeReport Stamp(string voxels, Vec3 position, Quat rotation)
    {
        using var call = new Call();
        return call.Own(gw_stamp_volume(call.Edit(this), call.Text(voxels), position, rotation, call.Error));
    }

    /// <summary>Makes the edit that a line of a log describes.</summary>
    public VolumeReport Replay(Edit edit)
    {
        using var call = new Call();
        return call.Own(gw_replay_volume_edit(call.Edit(this), call.Use(edit), call.Error));
    }

    /// <summary>Brings the chunks' triangles up to date, and says what to upload. That lasts until the next remesh.</summary>
    public VolumeUploads Remesh()
    {
        using var call = new Call();
        Handle.Change();
        call.Keep(UntilChange);
        return call.Own(gw_remesh_volume(Raw, call.Error));
    }

    /// <summary>The chunk of an id below <see cref="ChunkCount"/>. It lasts until the next remesh.</summary>
    public VolumeChunk GetChunk(int id)
    {
        using Pin pin = Pin();
        gw_volume_chunk* chunk = gw_get_volume_chunk(Raw, id);
        return chunk == null ? throw new ArgumentOutOfRangeException(nameof(id)) : new VolumeChunk(UntilChange, chunk);
    }

    /// <summary>
    /// Gives each chunk its level of detail, from the next remesh on: full within the distance of
    /// the eye, and one coarser each time that it doubles. Call it once a frame.
    /// </summary>
    public void SetViewer(Vec3 eye, float distance)
    {
        using Pin pin = Pin();
        gw_set_volume_viewer(Raw, eye, distance);
    }

    /// <summary>Gives one chunk a level from 0 to <see cref="Constants.CoarsestLod"/>, for a rule of your own.</summary>
    public void SetChunkLod(int id, int lod)
    {
        using Pin pin = Pin();
        gw_set_volume_chunk_lod(Raw, id, lod);
    }

    /// <summary>The content of a .gwv file, which <see cref="Level.Read"/> takes back.</summary>
    public byte[] Export()
    {
        using var call = new Call();
        return call.OwnBytes(gw_write_volume(call.Use(this), call.Error));
    }
}
