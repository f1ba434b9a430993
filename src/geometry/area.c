#include "geometry/area.h"

#include "base/sort.h"
#include "math/random.h"

typedef struct directed_edge {
    gw_point from, to;
    int material;
} directed_edge;

// The same for an edge and its reverse, and rarely for two others.
static uint64_t key_of_edge(directed_edge edge)
{
    return gw_mix_bits(gw_sweep_key(edge.from)) + gw_mix_bits(gw_sweep_key(edge.to));
}

static void find_seams(gw_arena *arena, gw_area *area)
{
    gw_arena *scratch = gw_arena_open(arena);
    int count = area->points.count;
    directed_edge *edges = GW_ALLOC(scratch, directed_edge, count);
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, count);
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        for (int r = 0; r < face->rings.count; r++) {
            gw_span ring = area->rings.items[face->rings.first + r];
            const gw_point *points = area->points.items + ring.first;
            for (int i = 0, e = ring.first; i < ring.count; i++, e++) {
                edges[e] =
                    (directed_edge){points[i], points[gw_after(i, ring.count)], face->material};
                order[e] = (gw_keyed){key_of_edge(edges[e]), e};
            }
        }
    }
    gw_sort_keyed(scratch, order, count);
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count && order[j].key == order[i].key; j++) {
            directed_edge a = edges[order[i].index];
            directed_edge b = edges[order[j].index];
            if (gw_same_point(a.from, b.to) && gw_same_point(a.to, b.from)) {
                area->across.items[order[i].index] = b.material;
                area->across.items[order[j].index] = a.material;
                break;
            }
        }
    }
    gw_arena_close(scratch);
}

gw_area gw_area_of_regions(gw_arena *arena, gw_regions regions, gw_grid grid)
{
    gw_area area = {0};
    for (int f = 0; f < regions.count; f++) {
        const gw_region *region = &regions.items[f];
        GW_PUSH(arena, area.faces,
                (gw_face){region->material, {area.rings.count, region->ring_count}});
        for (int r = 0; r < region->ring_count; r++) {
            gw_ring ring = region->rings[r];
            GW_PUSH(arena, area.rings, (gw_span){area.points.count, ring.count});
            for (int i = 0; i < ring.count; i++) {
                GW_PUSH(arena, area.points, gw_snap(grid, ring.points[i]));
                GW_PUSH(arena, area.across, GW_EMPTY);
            }
        }
    }
    if (regions.count > 1) {
        find_seams(arena, &area);
    }
    return area;
}

gw_region *gw_area_regions(gw_arena *arena, const gw_area *area, gw_grid grid)
{
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, area->points.count);
    for (int i = 0; i < area->points.count; i++) {
        points[i] = gw_unsnap(grid, area->points.items[i]);
    }
    gw_ring *rings = GW_ALLOC(arena, gw_ring, area->rings.count);
    for (int r = 0; r < area->rings.count; r++) {
        rings[r] = (gw_ring){points + area->rings.items[r].first, area->rings.items[r].count};
    }
    gw_region *regions = GW_ALLOC(arena, gw_region, area->faces.count);
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        regions[f] = (gw_region){.rings = rings + face->rings.first,
                                 .ring_count = face->rings.count,
                                 .material = face->material};
    }
    return regions;
}
