// Converts between areas and public regions, and pairs each edge that two faces share with its twin
// by sorting the edges.
#include "geometry/area.h"

#include "base/sort.h"

// For each edge, its twin or GW_NONE. An edge and its reverse have the same key, so sorting brings
// them together. Until `across` is filled in, the seams are not known and every edge is tried.
static int *twin_edges(gw_arena *arena, const gw_area *area, bool seams_are_known)
{
    int count = area->points.count;
    int *twins = gw_filled_ints(arena, count, GW_NONE);
    if (area->faces.count < 2) {
        return twins;
    }
    const gw_point *points = area->points.items;
    gw_arena *scratch = gw_arena_open(arena);
    gw_point *ends = GW_ALLOC(scratch, gw_point, count);
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, count);
    count = 0;
    for (int r = 0; r < area->rings.count; r++) {
        gw_span ring = area->rings.items[r];
        for (int i = 0, e = ring.first; i < ring.count; i++, e++) {
            if (!seams_are_known || area->across.items[e] != GW_EMPTY) {
                ends[e] = points[ring.first + gw_after(i, ring.count)];
                order[count++] = (gw_keyed){gw_edge_key(points[e], ends[e]), e};
            }
        }
    }
    gw_sort_keyed(scratch, order, count);
    for (int i = 0; i < count; i++) {
        int a = order[i].index;
        for (int j = i + 1; j < count && order[j].key == order[i].key && twins[a] == GW_NONE; j++) {
            int b = order[j].index;
            if (gw_same_point(points[a], ends[b]) && gw_same_point(ends[a], points[b])) {
                twins[a] = b;
                twins[b] = a;
            }
        }
    }
    gw_arena_close(scratch);
    return twins;
}

int *gw_twin_edges(gw_arena *arena, const gw_area *area)
{
    return twin_edges(arena, area, true);
}

// Fills in `across`: the material beyond an edge is that of the face which has its twin.
static void find_seams(gw_arena *arena, gw_area *area)
{
    gw_arena *scratch = gw_arena_open(arena);
    const int *twins = twin_edges(scratch, area, false);
    for (int f = 0; f < area->faces.count; f++) {
        gw_span points = gw_face_points(area, &area->faces.items[f]);
        for (int e = points.first; e < points.first + points.count; e++) {
            if (twins[e] != GW_NONE) {
                area->across.items[twins[e]] = area->faces.items[f].material;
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
            GW_RESERVE(arena, area.points, ring.count);
            gw_point *points = area.points.items + area.points.count;
            for (int i = 0; i < ring.count; i++) {
                points[i] = gw_snap(grid, ring.points[i]);
            }
            area.points.count += ring.count;
        }
    }
    int count = area.points.count;
    area.across = (gw_int_array){gw_filled_ints(arena, count, GW_EMPTY), count, count};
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
