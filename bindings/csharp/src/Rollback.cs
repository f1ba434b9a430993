namespace Groundwork;

public sealed unsafe partial class Terrain
{
    /// <summary>Equal for two terrains whose ground, bodies and joints agree, on any machine.</summary>
    public ulong Checksum() => Lease.Keep(gw_terrain_checksum(Raw));

    /// <summary>The terrain as it is now. It costs what has changed since the last snapshot.</summary>
    public TerrainSnapshot Snapshot()
    {
        using var call = new Call();
        return call.Own(gw_snapshot_terrain(call.Edit(this), call.Error));
    }

    /// <summary>Puts it back as it was in one of its own snapshots. This is an edit like any other.</summary>
    public EditReport Restore(TerrainSnapshot snapshot)
    {
        using var call = new Call();
        return Report(call, gw_restore_terrain(call.Edit(this), call.Use(snapshot), call.Error));
    }

    /// <summary>What differs between two of its snapshots, as bytes to send or store.</summary>
    public byte[] WriteDelta(TerrainSnapshot from, TerrainSnapshot to)
    {
        using var call = new Call();
        return call.OwnBytes(gw_write_terrain_delta(call.Use(this), call.Use(from), call.Use(to), call.Error));
    }

    /// <summary>Takes it from a delta's first state to its second. A delta from another state is refused.</summary>
    public EditReport ApplyDelta(ReadOnlySpan<byte> delta)
    {
        using var call = new Call();
        fixed (byte* data = &delta.Start())
        {
            return Report(call, gw_apply_terrain_delta(call.Edit(this), Call.Bytes(data, delta.Length), call.Error));
        }
    }
}

public sealed unsafe partial class Volume
{
    /// <summary>The volume as it is now. It costs what has changed since the last snapshot.</summary>
    public VolumeSnapshot Snapshot()
    {
        using var call = new Call();
        return call.Own(gw_snapshot_volume(call.Edit(this), call.Error));
    }

    /// <summary>Puts it back as it was in one of its own snapshots. The next remesh lists what to upload.</summary>
    public VolumeReport Restore(VolumeSnapshot snapshot)
    {
        using var call = new Call();
        return call.Own(gw_restore_volume(call.Edit(this), call.Use(snapshot), call.Error));
    }

    /// <summary>What differs between two of its snapshots, as bytes to send or store.</summary>
    public byte[] WriteDelta(VolumeSnapshot from, VolumeSnapshot to)
    {
        using var call = new Call();
        return call.OwnBytes(gw_write_volume_delta(call.Use(this), call.Use(from), call.Use(to), call.Error));
    }

    /// <summary>Takes it from a delta's first state to its second. A delta from another state is refused.</summary>
    public VolumeReport ApplyDelta(ReadOnlySpan<byte> delta)
    {
        using var call = new Call();
        fixed (byte* data = &delta.Start())
        {
            return call.Own(gw_apply_volume_delta(call.Edit(this), Call.Bytes(data, delta.Length), call.Error));
        }
    }
}
