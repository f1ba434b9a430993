// Collects shapes on the grid, and runs the overlay's three stages: gw_arrange makes a planar graph
// of all their rings, gw_paint_edges finds the material on each side of each edge, and
// gw_gather_faces links the edges between different materials into faces.
#include "geometry/overlay/overlay.h"

#include "geometry/overlay/faces.h"
#include "geometry/overlay/occlusion.h"

#include <string.h>

void gw_overlay_add_shape(gw_overlay_input *overlay, gw_fill_rule fill_rule, int material, int mask)
{
    gw_overlay_shape shape = {{overlay->rings.count, 0}, fill_rule, material, mask};
    GW_PUSH(overlay->arena, overlay->shapes, shape);
}

// Returns where the ring's points go.
static gw_point *open_ring(gw_overlay_input *overlay, int count)
{
    gw_check_vertex_count(overlay->arena, gw_max(count, overlay->points.count));
    GW_PUSH(overlay->arena, overlay->rings, (gw_span){overlay->points.count, count});
    GW_RESERVE(overlay->arena, overlay->points, count);
    overlay->shapes.items[overlay->shapes.count - 1].rings.count++;
    overlay->points.count += count;
    return overlay->points.items + overlay->points.count - count;
}

void gw_overlay_add_ring(gw_overlay_input *overlay, const gw_vec2 *points, int count)
{
    if (count >= 3) {
        gw_point *ring = open_ring(overlay, count);
        for (int i = 0; i < count; i++) {
            ring[i] = gw_snap(overlay->grid, points[i]);
        }
    }
}

void gw_overlay_add_face(gw_overlay_input *overlay, const gw_area *area, int face, int material,
                         int mask)
{
    gw_overlay_add_shape(overlay, GW_FILL_NONZERO, material, mask);
    gw_span rings = area->faces.items[face].rings;
    for (int r = rings.first; r < rings.first + rings.count; r++) {
        gw_span ring = area->rings.items[r];
        memcpy(open_ring(overlay, ring.count), area->points.items + ring.first,
               (size_t)ring.count * sizeof(gw_point));
    }
}

void gw_overlay_add_area(gw_overlay_input *overlay, const gw_area *area, int mask)
{
    for (int f = 0; f < area->faces.count; f++) {
        gw_overlay_add_face(overlay, area, f, area->faces.items[f].material, mask);
    }
}

int gw_overlay_add_mask(gw_overlay_input *overlay, int first_shape, int within)
{
    gw_overlay_mask mask = {{first_shape, overlay->shapes.count - first_shape}, within};
    GW_PUSH(overlay->arena, overlay->masks, mask);
    return overlay->masks.count - 1;
}

gw_area gw_resolve_overlay(gw_arena *arena, const gw_overlay_input *overlay)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_overlay_input visible = gw_cull_hidden_vertices(scratch, overlay);
    gw_arrangement graph = gw_arrange(scratch, visible.points, visible.rings);
    gw_area area = gw_gather_faces(arena, &graph, gw_paint_edges(scratch, &graph, &visible));
    gw_arena_close(scratch);
    return area;
}
