// The level's navigation mesh, as one region.
//
// Godot finds neighbours by the pixels in which the ends of edges lie, and is confused by an edge
// that is shorter than that. So the vertices within a pixel are welded into one.
#include "export/godot/writer.h"

#include "base/sort.h"
#include "geometry/grid.h"

#include <groundwork/navigation.h>

// Godot keeps 32-bit floats.
static uint64_t pixel_of(gw_vec2 point)
{
    return gw_sweep_key(
        (gw_point){(int32_t)floorf((float)point.x), (int32_t)floorf((float)point.y)});
}

// Returns, for each point of each polygon in turn, the index of its vertex.
static int *weld_points(gw_arena *arena, const gw_navigation_mesh *mesh, gw_vec2_array *vertices)
{
    gw_vec2_array points = {0};
    GW_ARRAY(gw_keyed) order = {0};
    for (int p = 0; p < mesh->polygon_count; p++) {
        for (int i = 0; i < mesh->polygons[p].count; i++) {
            GW_PUSH(arena, order, (gw_keyed){pixel_of(mesh->polygons[p].points[i]), points.count});
            GW_PUSH(arena, points, mesh->polygons[p].points[i]);
        }
    }
    gw_sort_keyed(arena, order.items, order.count);
    int *vertex_of = GW_ALLOC(arena, int, order.count);
    for (int i = 0; i < order.count; i++) {
        if (i == 0 || order.items[i].key != order.items[i - 1].key) {
            GW_PUSH(arena, *vertices, points.items[order.items[i].index]);
        }
        vertex_of[order.items[i].index] = vertices->count - 1;
    }
    return vertex_of;
}

// Leaves out the edges that welding has closed up, and the polygons that then have no area.
static void set_polygons(gw_scene_text *scene, const gw_navigation_mesh *mesh, const int *vertex_of)
{
    gw_buffer *out = &scene->resources;
    gw_int_array kept = {0};
    const char *comma = "";
    gw_append(out, "polygons = [");
    for (int p = 0; p < mesh->polygon_count; vertex_of += mesh->polygons[p++].count) {
        int count = mesh->polygons[p].count;
        kept.count = 0;
        for (int i = 0; i < count; i++) {
            if (vertex_of[i] != vertex_of[gw_after(i, count)]) {
                GW_PUSH(scene->arena, kept, vertex_of[i]);
            }
        }
        if (kept.count >= 3) {
            gw_append_format(out, "%s%s(", comma,
                             scene->is_godot_3 ? "PoolIntArray" : "PackedInt32Array");
            for (int i = 0; i < kept.count; i++) {
                gw_append_format(out, i + 1 < kept.count ? "%d, " : "%d)", kept.items[i]);
            }
            comma = ", ";
        }
    }
    gw_append(out, "]\n");
}

void gw_add_scene_navigation(gw_scene_text *scene, const gw_navigation_mesh *mesh)
{
    gw_vec2_array vertices = {0};
    const int *vertex_of = weld_points(scene->arena, mesh, &vertices);
    int id = gw_begin_resource(scene, "NavigationPolygon");
    gw_set_points(scene, &scene->resources, "vertices", vertices.items, vertices.count,
                  (gw_vec2){0, 0});
    set_polygons(scene, mesh, vertex_of);
    if (scene->is_godot_3) {
        const char *parent = gw_begin_node(scene, ".", "Navigation", "Navigation2D");
        gw_begin_node(scene, parent, "region", "NavigationPolygonInstance");
        gw_set_resource(scene, "navpoly", id);
    } else {
        gw_set_number(&scene->resources, "agent_radius", mesh->radius);
        gw_begin_node(scene, ".", "Navigation", "NavigationRegion2D");
        gw_set_resource(scene, "navigation_polygon", id);
    }
}
