#include "level/mass.h"

#include "base/array.h"
#include "math/vector.h"

void gw_give_colliders(gw_body *body, gw_colliders colliders)
{
    body->regions = colliders.regions.items;
    body->region_count = colliders.regions.count;
    body->pieces = colliders.pieces.items;
    body->piece_count = colliders.pieces.count;
    body->chains = colliders.chains.items;
    body->chain_count = colliders.chains.count;
}

// The sums for a centroid, about a point nearby so that little is lost to rounding.
typedef struct moments {
    gw_vec2 about, sum;
    double weight;
} moments;

static void add_ring_moments(moments *total, gw_ring ring, double density)
{
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 a = gw_sub(ring.points[i], total->about);
        gw_vec2 b = gw_sub(ring.points[gw_after(i, ring.count)], total->about);
        double weight = density * gw_cross(a, b);
        total->sum = gw_mul_add(total->sum, weight, gw_add(a, b));
        total->weight += 3 * weight;
    }
}

// Without materials, all has the same density.
static moments moments_of(const gw_body *body, const gw_material *const *materials)
{
    moments total = {.about = body->regions[0].rings[0].points[0]};
    for (int i = 0; i < body->region_count; i++) {
        const gw_region *region = &body->regions[i];
        double density = materials ? materials[region->material]->density : 1;
        for (int j = 0; j < region->ring_count; j++) {
            add_ring_moments(&total, region->rings[j], density);
        }
    }
    return total;
}

gw_vec2 gw_center_of_mass(const gw_body *body, const gw_material *const *materials)
{
    if (body->region_count > 0) {
        moments total = moments_of(body, materials);
        if (!(total.weight > 0 && isfinite(gw_length(total.sum)))) {
            total = moments_of(body, NULL);
        }
        if (total.weight > 0) {
            gw_vec2 offset = {total.sum.x / total.weight, total.sum.y / total.weight};
            return gw_add(total.about, offset);
        }
        return total.about;
    }
    gw_bounds bounds = GW_NO_BOUNDS;
    for (int i = 0; i < body->chain_count; i++) {
        const gw_chain *chain = &body->chains[i];
        bounds = gw_bounds_union(bounds, gw_bounds_of_points(chain->points, chain->count));
    }
    return gw_lerp(bounds.min, bounds.max, 0.5);
}

bool gw_is_line(const gw_body *body, const gw_chain *chain)
{
    if (chain->two_sided || !body->one_way) {
        return chain->two_sided;
    }
    for (int i = 0; chain->loop && i < body->region_count; i++) {
        for (int r = 0; r < body->regions[i].ring_count; r++) {
            gw_ring ring = body->regions[i].rings[r];
            for (int k = 0; k < ring.count; k++) {
                if (gw_same_vec2(ring.points[k], chain->points[0])) {
                    return false;
                }
            }
        }
    }
    return true;
}

gw_body *gw_make_loose_body(gw_arena *arena, const gw_area *area, gw_grid grid,
                            double pixels_per_meter, const gw_material *const *materials)
{
    gw_body body = {
        .id = "", .name = "", .type = GW_BODY_DYNAMIC, .category = 1, .mask = UINT64_MAX};
    gw_give_colliders(&body, gw_make_colliders(arena, area, grid, pixels_per_meter, true));
    body.origin = gw_center_of_mass(&body, materials);
    return GW_COPY(arena, gw_body, &body, 1);
}
