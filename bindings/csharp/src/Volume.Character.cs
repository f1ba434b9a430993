namespace Groundwork;

public sealed unsafe partial class Volume
{
    /// <summary>Whether a sphere touches the ground on its way, and where it first does.</summary>
    public bool SweepSphere(Vec3 from, Vec3 to, float radius, out VolumeHit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (VolumeHit* raw = &hit)
        {
            return gw_sweep_sphere(Raw, from, to, radius, raw);
        }
    }

    /// <summary>Whether a capsule touches the ground on its way, and where it first does.</summary>
    public bool SweepCapsule(Capsule capsule, Vec3 translation, out VolumeHit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (VolumeHit* raw = &hit)
        {
            return gw_sweep_capsule(Raw, capsule, translation, raw);
        }
    }

    /// <summary>Whether a capsule reaches into the ground, and its deepest contact.</summary>
    public bool OverlapCapsule(Capsule capsule, out VolumeHit hit)
    {
        using Pin pin = Pin();
        hit = default;
        fixed (VolumeHit* raw = &hit)
        {
            return gw_overlap_capsule(Raw, capsule, raw);
        }
    }

    /// <summary>Moves a character by its velocity, sliding along what it meets. Gravity is the game's to add.</summary>
    public void Move(ref Character character, float seconds, CharacterOptions? options = null)
    {
        using Pin pin = Pin();
        gw_character_options given = options?.Raw ?? default;
        fixed (Character* raw = &character)
        {
            if (!gw_move_character(Raw, raw, seconds, options is null ? null : &given))
            {
                throw new ArgumentException("The time, an option, or a number of the character is not finite or is out of range.");
            }
        }
    }

    /// <summary>The triangles of one chunk in full detail, for a physics engine. They need no remesh, and outlast edits.</summary>
    public ChunkCollider MakeChunkCollider(int id)
    {
        using var call = new Call();
        return call.Own(gw_make_chunk_collider(call.Use(this), id, call.Error));
    }

    /// <summary>The chunks whose colliders are out of date: at first all that may have a surface, and then those edited since.</summary>
    public ChangedChunks TakeChangedChunks()
    {
        using var call = new Call();
        return call.Own(gw_take_changed_chunks(call.Use(this), call.Error));
    }
}

public partial record struct Character
{
    /// <summary>A character at rest, with its feet at the position.</summary>
    public Character(Vec3 position) => Position = position;
}

public sealed partial class CharacterOptions
{
    /// <summary>They hold no pointer, so a move can pass them without a <see cref="Call"/>.</summary>
    internal gw_character_options Raw => _raw;
}
