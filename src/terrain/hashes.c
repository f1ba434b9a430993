// Hashes the points of shapes as they lie on the grid, so that every machine agrees.
#include "base/table.h"
#include "terrain/terrain.h"

static uint64_t hash_points(uint64_t hash, gw_grid grid, const gw_vec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        hash = gw_mix_bits(hash + gw_sweep_key(gw_snap(grid, points[i])));
    }
    return gw_mix_bits(hash + (uint64_t)count);
}

uint64_t gw_hash_regions(const gw_terrain *terrain, uint64_t hash, gw_regions regions)
{
    for (int i = 0; i < regions.count; i++) {
        const gw_region *region = &regions.items[i];
        hash = gw_hash_text(hash, terrain->materials.items[region->material]->name);
        for (int r = 0; r < region->ring_count; r++) {
            hash =
                hash_points(hash, terrain->grid, region->rings[r].points, region->rings[r].count);
        }
    }
    return hash;
}

uint64_t gw_hash_line(const gw_terrain *terrain, uint64_t hash, const gw_chain *line)
{
    return hash_points(hash + line->loop, terrain->grid, line->points, line->count);
}
