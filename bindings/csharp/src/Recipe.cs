using System.Collections;
using System.Collections.Specialized;
using System.Globalization;

namespace Groundwork;

/// <summary>Voxel terrain as a JSON list of procedures, and what an editor of those needs.</summary>
public static unsafe class Recipe
{
    private static readonly int s_maxNesting = new Limits().Nesting;

    /// <summary>The variant that each of a recipe's procedures is.</summary>
    public static Setting ProcedureSettings { get; } =
        new(new Lease(new NativeHandle(gw_procedure_settings())), gw_procedure_settings());

    /// <summary>Runs a recipe from memory. One that stamps a drawing needs Level.Load instead.</summary>
    public static Level Run(ReadOnlySpan<byte> json, RecipeOptions? options = null, Host? host = null)
    {
        using var call = new Call();
        fixed (byte* data = &json.Start())
        {
            return call.Own(gw_run_recipe(Call.Bytes(data, json.Length), call.Pass(options), call.Pass(host), call.Error));
        }
    }

    /// <summary>The noise that recipes use, from -1 to 1, at each point. The four spans have one length.</summary>
    public static void Noise(ReadOnlySpan<float> x, ReadOnlySpan<float> y, ReadOnlySpan<float> z, uint seed, Span<float> values)
    {
        if (x.Length != values.Length || y.Length != values.Length || z.Length != values.Length)
        {
            throw new ArgumentException("There must be an x, a y and a z for each value.", nameof(values));
        }
        fixed (float* xs = &x.Start(), ys = &y.Start(), zs = &z.Start(), results = values)
        {
            gw_noise(xs, ys, zs, values.Length, seed, results);
        }
    }

    /// <summary>A recipe's JSON as a tree to edit, with every key in its order. Only the syntax is checked.</summary>
    public static OrderedDictionary ReadTree(ReadOnlySpan<byte> json, string? name = null, Host? host = null)
    {
        using var call = new Call();
        fixed (byte* data = &json.Start())
        {
            gw_bytes bytes = Call.Bytes(data, json.Length);
            gw_properties* tree = gw_read_recipe_tree(bytes, call.OptionalText(name), call.Pass(host), call.Error);
            using NativeHandle handle = call.Adopt(tree);
            return new Properties(new Lease(handle), tree).ToDictionary();
        }
    }

    /// <summary>The JSON of a tree of dictionaries, lists, strings, numbers, bools and nulls.</summary>
    public static string WriteTree(IDictionary tree, Host? host = null)
    {
        using var call = new Call();
        gw_property root = ToNative(call, "", tree ?? throw new ArgumentNullException(nameof(tree)), 0);
        return call.OwnText(gw_write_recipe_tree(root.members, call.Pass(host), call.Error));
    }

    private static gw_property ToNative(Call call, string key, object? value, int depth)
    {
        if (depth > s_maxNesting)
        {
            throw new ArgumentException("The tree is nested too deeply, or holds itself.", nameof(value));
        }
        gw_property[] members = value switch
        {
            IDictionary record => [.. record.Keys.Cast<string>().Select(name => ToNative(call, name, record[name], depth + 1))],
            IList list => [.. list.Cast<object?>().Select(item => ToNative(call, "", item, depth + 1))],
            _ => [],
        };
        PropertyType type = value switch
        {
            null => PropertyType.Null,
            bool => PropertyType.Bool,
            string => PropertyType.Text,
            IDictionary => PropertyType.Record,
            IList => PropertyType.List,
            _ => PropertyType.Number,
        };
        return new gw_property
        {
            key = call.Text(key),
            type = type,
            number = type is PropertyType.Bool or PropertyType.Number ? Convert.ToDouble(value, CultureInfo.InvariantCulture) : 0,
            text = call.Text(value as string ?? ""),
            members = new() { items = call.Copy(members), count = members.Length },
        };
    }
}

public sealed unsafe partial class RecipeCache
{
    /// <summary>An empty cache, for <see cref="RecipeOptions.Cache"/>.</summary>
    public static RecipeCache Create(Host? host = null)
    {
        using var call = new Call();
        return call.Own(gw_make_recipe_cache(call.Pass(host), call.Error));
    }
}

/// <summary>How a recipe is run.</summary>
public sealed unsafe partial class RecipeOptions
{
    /// <summary>Is told, between procedures, how many are done and how many there are.</summary>
    public Action<int, int>? Progress { get; set; }

    partial void Complete(gw_recipe_options* raw, Call call)
    {
        if (Progress is not null)
        {
            raw->progress = Callbacks.Progress;
            raw->context = call.Arguments.Context(new Callbacks(call.Arguments) { ProgressAction = Progress });
        }
    }
}
