#include "geometry/overlay.h"

#include "geometry/faces.h"

#include <string.h>

void gw_scene_add_shape(gw_scene *scene, gw_fill_rule fill_rule, int material, int mask)
{
    gw_scene_shape shape = {{scene->rings.count, 0}, fill_rule, material, mask};
    GW_PUSH(scene->arena, scene->shapes, shape);
}

// Returns where the ring's points go.
static gw_point *open_ring(gw_scene *scene, int count)
{
    gw_check_vertex_count(scene->arena, gw_max(count, scene->points.count));
    GW_PUSH(scene->arena, scene->rings, (gw_span){scene->points.count, count});
    GW_RESERVE(scene->arena, scene->points, count);
    scene->shapes.items[scene->shapes.count - 1].rings.count++;
    scene->points.count += count;
    return scene->points.items + scene->points.count - count;
}

void gw_scene_add_ring(gw_scene *scene, const gw_vec2 *points, int count)
{
    if (count >= 3) {
        gw_point *ring = open_ring(scene, count);
        for (int i = 0; i < count; i++) {
            ring[i] = gw_snap(scene->grid, points[i]);
        }
    }
}

void gw_scene_add_face(gw_scene *scene, const gw_area *area, int face, int material, int mask)
{
    gw_scene_add_shape(scene, GW_FILL_NONZERO, material, mask);
    gw_span rings = area->faces.items[face].rings;
    for (int r = rings.first; r < rings.first + rings.count; r++) {
        gw_span ring = area->rings.items[r];
        memcpy(open_ring(scene, ring.count), area->points.items + ring.first,
               (size_t)ring.count * sizeof(gw_point));
    }
}

void gw_scene_add_area(gw_scene *scene, const gw_area *area, int mask)
{
    for (int f = 0; f < area->faces.count; f++) {
        gw_scene_add_face(scene, area, f, area->faces.items[f].material, mask);
    }
}

int gw_scene_add_mask(gw_scene *scene, int first_shape, int within)
{
    gw_scene_mask mask = {{first_shape, scene->shapes.count - first_shape}, within};
    GW_PUSH(scene->arena, scene->masks, mask);
    return scene->masks.count - 1;
}

gw_area gw_overlay_scene(gw_arena *arena, const gw_scene *scene)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_arrangement graph = gw_arrange(scratch, scene->points, scene->rings);
    gw_area area = gw_gather_faces(arena, &graph, gw_paint_edges(scratch, &graph, scene));
    gw_arena_close(scratch);
    return area;
}
