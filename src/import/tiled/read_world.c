// Reads a world: maps that are placed one by one, or by the numbers in their files' names.
#include "base/file.h"
#include "base/limits.h"
#include "base/system.h"
#include "import/tiled/name_pattern.h"
#include "import/tiled/reader.h"
#include "math/vector.h"

typedef GW_ARRAY(gw_tiled_placed_map) placed_array;

static void place_map(gw_tiled_node entry, const char *name, gw_vec2 position, placed_array *maps)
{
    gw_arena *arena = entry.file->reader->arena;
    if (maps->count == GW_MOST_MAPS) {
        gw_fail(arena, GW_OVER_LIMIT, gw_tiled_place(entry),
                "the world has over %d maps; split it into smaller ones", GW_MOST_MAPS);
    }
    if (!(fabs(position.x) <= GW_MOST_COORDINATE && fabs(position.y) <= GW_MOST_COORDINATE)) {
        gw_fail(arena, GW_OVER_LIMIT, gw_tiled_place(entry),
                "the map '%s' lies over %d pixels from the origin; move it closer", name,
                GW_MOST_COORDINATE);
    }
    gw_arena *scratch = gw_arena_open(arena);
    gw_tiled_map map = gw_tiled_read_map(gw_tiled_open(scratch, entry, name, "map"));
    gw_arena_close(scratch);
    GW_PUSH(arena, *maps, (gw_tiled_placed_map){GW_COPY(arena, gw_tiled_map, &map, 1), position});
}

static bool is_plain_file(gw_tiled_reader *reader, const char *name)
{
    const char *path = gw_path_beside(reader->scratch, reader->first_path, name);
    if (name[0] == '.' || !gw_host_of(reader->scratch)->reader.read) {
        return name[0] != '.' && gw_system_file_version(path).size >= 0;
    }
    gw_arena *scratch = gw_arena_open(reader->scratch);
    gw_bytes content;
    bool is_file = gw_read_file(scratch, path, &content);
    gw_arena_close(scratch);
    return is_file;
}

static void place_matches(gw_tiled_node entry, placed_array *maps)
{
    gw_tiled_reader *reader = entry.file->reader;
    const char *expression = gw_tiled_text(entry, "regexp");
    const gw_name_pattern *pattern = gw_compile_name_pattern(reader->scratch, expression);
    if (!pattern) {
        GW_TILED_FAIL(entry,
                      "the pattern '%.100s' cannot be used; give it two plain groups, for x and y, "
                      "and no alternatives, or list the maps under \"maps\"",
                      expression);
    }
    gw_string_array names = {0};
    if (!gw_tiled_list_folder(reader, "", &names)) {
        GW_TILED_FAIL(entry, "the world's folder cannot be listed, which a pattern needs; list the "
                             "maps under \"maps\"");
    }
    gw_vec2 step = gw_tiled_pair(entry, "multiplierX", "multiplierY", 1);
    gw_vec2 offset = gw_tiled_pair(entry, "offsetX", "offsetY", 0);
    int count_before = maps->count;
    for (int i = 0; i < names.count; i++) {
        double at[2];
        if (gw_match_name_pattern(reader->scratch, pattern, names.items[i], at) &&
            is_plain_file(reader, names.items[i])) {
            gw_vec2 position = gw_add(offset, (gw_vec2){at[0] * step.x, at[1] * step.y});
            place_map(entry, names.items[i], position, maps);
        }
    }
    if (maps->count == count_before) {
        gw_warn(reader->report, gw_tiled_place(entry),
                "no file beside the world matches '%.100s'; check the pattern", expression);
    }
}

gw_tiled_world gw_read_tiled_world(gw_arena *arena, gw_bytes text, const char *file,
                                   gw_report *report)
{
    const gw_tiled_file *first = gw_tiled_start(arena, file, report);
    gw_tiled_node root = {first, gw_tiled_json_tree(first->reader->scratch, text, file)};
    placed_array maps = {0};
    GW_TILED_EACH (entry, root, "map") {
        if (!gw_tiled_has(entry, "fileName")) {
            GW_TILED_FAIL(entry, "this map has no \"fileName\"; give it one");
        }
        place_map(entry, gw_tiled_text(entry, "fileName"), gw_tiled_pair(entry, "x", "y", 0),
                  &maps);
    }
    GW_TILED_EACH (entry, root, "pattern") {
        place_matches(entry, &maps);
    }
    if (maps.count == 0) {
        GW_TILED_FAIL(root, "the world has no maps; add some in Tiled, or check its patterns");
    }
    gw_arena_close(first->reader->scratch);
    return (gw_tiled_world){maps.items, maps.count};
}
