using System.Numerics;

namespace Groundwork;

public partial record struct Vec2
{
    /// <summary>Widens a game's vector, which loses nothing.</summary>
    public static implicit operator Vec2(Vector2 vector) => FromVector2(vector);

    /// <summary>Widens a game's vector, which loses nothing.</summary>
    public static Vec2 FromVector2(Vector2 vector) => new(vector.X, vector.Y);

    /// <summary>Rounds it to 32-bit floats.</summary>
    public readonly Vector2 ToVector2() => new((float)X, (float)Y);
}

public partial record struct Vec3
{
    /// <summary>The same three floats.</summary>
    public static implicit operator Vec3(Vector3 vector) => FromVector3(vector);

    /// <summary>The same three floats.</summary>
    public static Vec3 FromVector3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);

    /// <summary>The same three floats.</summary>
    public readonly Vector3 ToVector3() => new(X, Y, Z);
}

public partial record struct Quat
{
    /// <summary>No rotation.</summary>
    public static Quat Identity => new(0, 0, 0, 1);

    /// <summary>The same four floats.</summary>
    public static implicit operator Quat(Quaternion rotation) => FromQuaternion(rotation);

    /// <summary>The same four floats.</summary>
    public static Quat FromQuaternion(Quaternion rotation) => new(rotation.X, rotation.Y, rotation.Z, rotation.W);

    /// <summary>The same four floats.</summary>
    public readonly Quaternion ToQuaternion() => new(X, Y, Z, W);
}
