using System.Collections.Specialized;

namespace Groundwork;

public readonly unsafe partial struct Body
{
    /// <summary>The box around its regions, chains and circle, as drawn.</summary>
    public Bounds Bounds => Lease.Keep(gw_body_bounds(Raw));

    /// <summary>Its type as tags and JSON spell it, such as "dynamic".</summary>
    public string TypeName => Utf8.Read(gw_body_type_name(Type));
}

public readonly unsafe partial struct Joint
{
    /// <summary>Its type as tags and JSON spell it, such as "hinge".</summary>
    public string TypeName => Utf8.Read(gw_joint_type_name(Type));

    /// <summary>What a scene for Godot 3 loses of it, or null.</summary>
    public string? GodotShortfall => Lease.Keep(Utf8.ReadOptional(gw_godot_shortfall(Raw)));
}

public readonly unsafe partial struct TileLayer
{
    /// <summary>The top left corner of the box around a cell.</summary>
    public Vec2 CellPosition(int column, int row) => Lease.Keep(gw_cell_position(Raw, column, row));
}

public readonly unsafe partial struct Properties
{
    /// <summary>The property of that key, or null.</summary>
    public Property? Find(string key)
    {
        fixed (byte* text = Utf8.Terminated(key, stackalloc byte[Utf8.ShortSize]))
        {
            gw_property* found = gw_find_property(*Raw, text);
            return found == null ? Lease.Keep<Property?>(null) : new Property(Lease, found);
        }
    }

    /// <summary>A copy, in the same order. Each value is as <see cref="Property.ToObject"/> gives it.</summary>
    public OrderedDictionary ToDictionary()
    {
        var copy = new OrderedDictionary();
        foreach (Property property in this)
        {
            copy[property.Key] = property.ToObject();
        }
        return copy;
    }
}

/// <summary>One thing that the designer said about an object.</summary>
public readonly partial struct Property
{
    /// <summary>A copy of its value: null, a bool, a double, a string, a list or an ordered dictionary.</summary>
    public object? ToObject() => Type switch
    {
        PropertyType.Bool => Number != 0,
        PropertyType.Number => Number,
        PropertyType.Text => Text,
        PropertyType.List => Members.Items.Select(member => member.ToObject()).ToList(),
        PropertyType.Record => Members.ToDictionary(),
        _ => null,
    };
}

public readonly partial struct Problem
{
    /// <inheritdoc/>
    public override string ToString() => Text;
}
