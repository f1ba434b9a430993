#include "support/platforms.h"

#include "support/failure.h"

#include <math.h>

gw_platform_graph *platform_graph_of(gw_arena *arena, const gw_level *level,
                                     const gw_agent_options *agent)
{
    gw_error error;
    return kept_result(arena, gw_make_platform_graph(level, agent, &error), &error);
}

const gw_platform_map *platform_map_of(gw_arena *arena, const gw_platform_graph *graph)
{
    gw_error error;
    return kept_result(arena, gw_copy_platform_map(graph, NULL, &error), &error);
}

gw_platform_pathfinder *platform_pathfinder_of(gw_arena *arena, const gw_platform_graph *graph)
{
    gw_error error;
    return kept_result(arena, gw_make_platform_pathfinder(graph, &error), &error);
}

gw_viewer *viewer_of(gw_arena *arena, const gw_occluders *occluders)
{
    gw_error error;
    return kept_result(arena, gw_make_viewer(occluders, &error), &error);
}

const gw_level *mixed_level(gw_arena *arena)
{
    const char *content = "<path d='M0 192H200Q300 100 400 210V300H0z'/>"
                          "<path fill='none' d='M20 100L150 20H300'/>"
                          "<rect id='material=lava' x='96' y='192' width='32' height='16'/>"
                          "<rect id='material=glass' x='160' y='160' width='16' height='64'/>"
                          "<rect id='ledge oneway' x='64' y='128' width='128' height='8'/>"
                          "<rect id='wall static' x='320' y='90' width='30' height='120'/>"
                          "<rect id='buried static' x='20' y='270' width='60' height='20'/>"
                          "<circle id='crate dynamic' cx='260' cy='70' r='20'/>";
    const char *materials = "{'materials': [{'name': 'ground'}, {'name': 'lava', 'deadly': true},"
                            "{'name': 'glass', 'transparent': true}]}";
    const char *path =
        saved_source(arena, "mixed.svg", bytes_of(svg_document(arena, content)), materials);
    gw_error error;
    return kept_level(arena, gw_load_level(path, NULL, &error), &error);
}

static gw_color paint_hill(gw_vec2 point, const void *context)
{
    (void)context;
    return (gw_color){0, 0, 0, hypot(point.x - 200, point.y - 400) < 260 ? 255 : 0};
}

gw_terrain *hill_of_pixels(gw_arena *arena)
{
    return pixel_terrain_of(arena, painted_png(arena, 400, 300, 1, paint_hill, NULL), NULL);
}

static double random_coordinate(gw_random *random, double most)
{
    double place = gw_random_between(random, 0, most);
    return gw_random_below(random, 3) ? place : 8 * floor(place / 8);
}

gw_vec2 random_spot(gw_random *random)
{
    double x = random_coordinate(random, 400);
    return (gw_vec2){x, random_coordinate(random, 300)};
}

const gw_edit_report *random_edit(gw_arena *arena, gw_terrain *terrain, gw_random *random,
                                  const gw_terrain_snapshot *snapshot)
{
    gw_vec2 at = random_spot(random);
    double size = 8 * (1 + gw_random_below(random, 5));
    gw_brush circle = CIRCLE(at.x, at.y, size);
    gw_brush box = BOX(at.x, at.y, at.x + 2 * size, at.y + size);
    gw_brush brush = gw_random_below(random, 3) ? circle : box;
    int choice = gw_random_below(random, 12);
    int material = gw_random_below(random, gw_terrain_material_count(terrain));
    gw_error error;
    gw_edit_report *report = choice == 0 && snapshot ? gw_restore_terrain(terrain, snapshot, &error)
                             : choice < 4            ? gw_fill(terrain, brush, material, &error)
                             : choice < 8            ? gw_blast(terrain, brush, &error)
                                                     : gw_carve(terrain, brush, &error);
    return kept_report(arena, report, &error);
}
