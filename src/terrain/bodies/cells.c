// A slice's cell is a half-plane. Shards are the Voronoi cells of random sites in the solid, each
// made by clipping a box with the bisectors between its site and the others.
#include "terrain/bodies/cells.h"

#include "terrain/chunks/ground.h"
#include "terrain/edit/brush.h"

enum {
    TRIES_PER_SITE = 64 // a thin body fills little of its box
};

static gw_vec2_array box_around(gw_arena *arena, gw_bounds bounds)
{
    gw_vec2_array box = {GW_ALLOC(arena, gw_vec2, 4), 4, 4};
    gw_transform_corners(GW_IDENTITY, gw_bounds_grow(bounds, 1), box.items);
    return box;
}

gw_cut gw_slicing_cut(gw_arena *arena, gw_bounds bounds, gw_vec2 from, gw_vec2 to)
{
    gw_vec2 across = gw_perp(gw_normalize(gw_sub(to, from)));
    gw_vec2_array side =
        gw_clip_ring(arena, box_around(arena, bounds), across, gw_dot(across, from));
    gw_ring cell = {side.items, side.count};
    return (gw_cut){GW_CUT_SLICE, GW_COPY(arena, gw_ring, &cell, 1), 1, from, to};
}

static bool is_solid(const gw_body *body, gw_vec2 point)
{
    for (int i = 0; i < body->region_count; i++) {
        if (gw_region_holds(&body->regions[i], point)) {
            return true;
        }
    }
    return false;
}

// Each site is a random point of the box, drawn a random share of the way towards the impact.
static gw_vec2_array scatter_sites(gw_arena *arena, const gw_body *body, gw_bounds bounds,
                                   gw_vec2 impact, int count, uint32_t seed)
{
    gw_random random = {seed};
    gw_vec2 center = {gw_clamp(impact.x, bounds.min.x, bounds.max.x),
                      gw_clamp(impact.y, bounds.min.y, bounds.max.y)};
    gw_vec2_array sites = {0};
    for (int i = 0; i < TRIES_PER_SITE * count && sites.count < count; i++) {
        double x = gw_random_between(&random, bounds.min.x, bounds.max.x);
        double y = gw_random_between(&random, bounds.min.y, bounds.max.y);
        gw_vec2 site = gw_lerp(center, (gw_vec2){x, y}, gw_random_between(&random, 0.25, 1));
        if (is_solid(body, site)) {
            GW_PUSH(arena, sites, site);
        }
    }
    return sites;
}

static bool reaches_past(gw_vec2_array ring, gw_vec2 outwards, double limit)
{
    for (int i = 0; i < ring.count; i++) {
        if (gw_dot(ring.items[i], outwards) > limit) {
            return true;
        }
    }
    return false;
}

// The first site needs no cell: it has all that the others leave, so rounding opens no crack.
gw_cut gw_shattering_cut(gw_arena *arena, const gw_body *body, gw_bounds reach, gw_vec2 impact,
                         int count, uint32_t seed)
{
    gw_vec2_array sites = scatter_sites(arena, body, gw_body_bounds(body), impact, count, seed);
    int cell_count = gw_max(sites.count - 1, 1);
    gw_ring *cells = GW_ZEROED(arena, gw_ring, cell_count);
    for (int i = 1; i < sites.count; i++) {
        gw_vec2_array cell = box_around(arena, reach);
        for (int k = 0; k < sites.count; k++) {
            gw_vec2 outwards = gw_sub(sites.items[k], sites.items[i]);
            double limit = gw_dot(outwards, gw_lerp(sites.items[i], sites.items[k], 0.5));
            if (reaches_past(cell, outwards, limit)) {
                cell = gw_clip_ring(arena, cell, outwards, limit);
            }
        }
        cells[i - 1] = (gw_ring){cell.items, cell.count};
    }
    return (gw_cut){.kind = GW_CUT_SHATTER, .cells = cells, .cell_count = cell_count};
}
