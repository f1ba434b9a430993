#include "geometry/area.h"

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
