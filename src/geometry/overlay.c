#include "geometry/overlay.h"

#include "base/limits.h"
#include "geometry/faces.h"

void gw_scene_add_shape(gw_scene *scene, gw_fill_rule fill_rule, int material, int mask)
{
    gw_scene_shape shape = {{scene->rings.count, 0}, fill_rule, material, mask};
    GW_PUSH(scene->arena, scene->shapes, shape);
}

void gw_scene_add_ring(gw_scene *scene, const gw_vec2 *points, int count)
{
    if (count < 3) {
        return;
    }
    if (count > GW_MOST_VERTICES - scene->points.count) {
        gw_fail(scene->arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the outlines have over %d vertices; raise the tolerance or simplify the drawing",
                GW_MOST_VERTICES);
    }
    GW_PUSH(scene->arena, scene->rings, (gw_span){scene->points.count, count});
    for (int i = 0; i < count; i++) {
        GW_PUSH(scene->arena, scene->points, gw_snap(scene->grid, points[i]));
    }
    scene->shapes.items[scene->shapes.count - 1].rings.count++;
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
