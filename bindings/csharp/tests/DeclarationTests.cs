using System.Reflection;
using System.Runtime.InteropServices;

namespace Groundwork.Tests;

internal static class DeclarationTests
{
    private static readonly Assembly s_binding = typeof(Level).Assembly;

    public static void StructsAreLaidOutAsTheCCompilerHasThem()
    {
        string[] lines = File.ReadAllLines(Path.Combine(AppContext.BaseDirectory, "layouts.txt"));
        True(lines.Length > 100);
        foreach (string[] words in lines.Select(line => line.Split(' ')))
        {
            Type type = s_binding.GetType($"Groundwork.{words[0]}", throwOnError: true)!;
            Equal($"{words[0]} {words[1]}", $"{type.Name} {Marshal.SizeOf(type)}");
            foreach (string member in words.Skip(2))
            {
                string field = member.Split('=')[0];
                Equal($"{type.Name}.{member}", $"{type.Name}.{field}={Marshal.OffsetOf(type, field)}");
            }
        }
    }

    public static void EveryFunctionIsInTheLibrary()
    {
        MethodInfo[] functions = s_binding.GetType("Groundwork.Native")!.GetMethods(BindingFlags.Static | BindingFlags.NonPublic);
        True(functions.Length > 100);
        Array.ForEach(functions, Marshal.Prelink);
        Equal(s_binding.GetName().Version!.ToString(3), Tools.Version);
    }

    public static void OptionsBeginWithTheDefaults()
    {
        Equal(1, new LoadOptions().Scale);
        Equal(1600, new ExportOptions().PictureSize);
        Equal(256, new Limits().Nesting);
        Equal(new Vec2(0, 320), new Ball(default, 4).Gravity);
    }

    // This finds a wrong length or type in any generated view, old or new.
    public static void EveryPartOfEachExampleCanBeRead()
    {
        foreach (string name in new[] { "canyon.svg", "cavern.tmx", "mine.ldtk", "temple.aseprite" })
        {
            using Level level = Level.Load($"examples/levels/{name}", new LoadOptions { Art = true, Triangles = true, Navigation = 6 });
            using Assets assets = level.LoadAssets();
            using Mesh mesh = Mesh.Create(level, new MeshOptions { Assets = assets });
            using Physics physics = Physics.Describe(level);
            using DrawList list = level.MakeDrawList();
            True(new object[] { level, assets, mesh, physics, list }.Sum(CountLeaves) > 1000);
        }
        True(CountLeaves(Recipe.ProcedureSettings) > 100);
    }

    private static int CountLeaves(object? value) => value switch
    {
        null or string or Enum or Properties { Count: 0 } => 1,
        System.Collections.IEnumerable list => list.Cast<object>().Take(40).Sum(CountLeaves),
        _ when value.GetType().Assembly == s_binding => value.GetType().GetProperties()
            .Where(property => property.GetIndexParameters().Length == 0)
            .Sum(property => CountLeaves(property.GetValue(value))),
        _ => 1,
    };
}
