// Adds triangles to a finished level, or fits its colliders to another physics scale.
#include "level/refit.h"

#include "base/sort.h"
#include "geometry/decompose/triangulate.h"
#include "level/shapes/clips.h"

static gw_grid grid_of(const gw_level *level)
{
    return (gw_grid){level->grid, 1 / level->grid};
}

// Gives the level copies of its bodies, which may then be changed.
static gw_body *copy_bodies(gw_arena *arena, gw_level *level)
{
    gw_body *copies = GW_ALLOC(arena, gw_body, level->body_count);
    const gw_body **pointers = GW_ALLOC(arena, const gw_body *, level->body_count);
    for (int i = 0; i < level->body_count; i++) {
        copies[i] = *level->bodies[i];
        pointers[i] = &copies[i];
    }
    level->bodies = pointers;
    return copies;
}

void gw_add_missing_triangles(gw_arena *arena, gw_level *level)
{
    gw_body *bodies = copy_bodies(arena, level);
    for (int i = 0; i < level->body_count; i++) {
        gw_region *regions = GW_COPY(arena, gw_region, bodies[i].regions, bodies[i].region_count);
        for (int j = 0; j < bodies[i].region_count; j++) {
            if (regions[j].triangle_count == 0) {
                gw_triangles triangles = gw_triangulate_region(arena, &regions[j], grid_of(level));
                regions[j].triangles = triangles.indices;
                regions[j].triangle_count = triangles.count;
            }
        }
        bodies[i].regions = regions;
    }
}

// The corners of a body's regions, in sweep order.
typedef struct corners {
    gw_keyed *keys;
    int count;
} corners;

static corners sorted_corners(const gw_overlay_input *overlay)
{
    corners all = {GW_ALLOC(overlay->arena, gw_keyed, overlay->points.count),
                   overlay->points.count};
    for (int i = 0; i < all.count; i++) {
        all.keys[i] = (gw_keyed){gw_sweep_key(overlay->points.items[i]), i};
    }
    gw_sort_keyed(overlay->arena, all.keys, all.count);
    return all;
}

static bool is_corner(corners all, gw_point point)
{
    uint64_t key = gw_sweep_key(point);
    int low = 0;
    for (int high = all.count; low < high;) {
        int middle = low + (high - low) / 2;
        if (all.keys[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < all.count && all.keys[low].key == key;
}

// A one-way outline is a one-sided loop too, but does not run through the regions' corners.
static bool follows_solid(const gw_body *body, const gw_chain *chain, corners all, gw_grid grid)
{
    if (chain->two_sided || !chain->loop) {
        return false;
    }
    int shared = 0;
    for (int i = 0; i < chain->count; i++) {
        shared += is_corner(all, gw_snap(grid, chain->points[i]));
    }
    return !body->one_way || 2 * shared > chain->count;
}

// Returns false if a line had to go.
static bool refit_body(gw_arena *arena, gw_body *body, gw_grid grid, double pixels_per_meter)
{
    gw_overlay_input overlay = {.arena = gw_arena_open(arena), .grid = grid};
    for (int i = 0; i < body->region_count; i++) {
        gw_add_region(&overlay, &body->regions[i], body->regions[i].material);
    }
    gw_area area = gw_resolve_overlay(overlay.arena, &overlay);
    gw_colliders colliders = gw_make_colliders(arena, &area, grid, pixels_per_meter, false);
    corners all = sorted_corners(&overlay);
    bool kept_all = true;
    for (int i = 0; i < body->chain_count; i++) {
        const gw_chain *chain = &body->chains[i];
        if (follows_solid(body, chain, all, grid)) {
            continue;
        }
        gw_polyline line = {chain->points, chain->count, chain->loop};
        if (gw_add_line_chain(arena, &colliders.chains, line, chain->materials[0], grid,
                              pixels_per_meter)) {
            colliders.chains.items[colliders.chains.count - 1].two_sided = chain->two_sided;
        } else {
            kept_all = false;
        }
    }
    body->pieces = colliders.pieces.items;
    body->piece_count = colliders.pieces.count;
    body->chains = colliders.chains.items;
    body->chain_count = colliders.chains.count;
    gw_arena_close(overlay.arena);
    return kept_all;
}

void gw_change_pixels_per_meter(gw_arena *arena, gw_level *level, double pixels_per_meter,
                                const char *file, gw_report *report)
{
    level->pixels_per_meter = pixels_per_meter;
    gw_body *bodies = copy_bodies(arena, level);
    for (int i = 0; i < level->body_count; i++) {
        bool had_pieces = bodies[i].piece_count > 0;
        bool kept_lines = refit_body(arena, &bodies[i], grid_of(level), pixels_per_meter);
        if (!kept_lines || (had_pieces && bodies[i].piece_count == 0)) {
            gw_warn(report, (gw_place){.file = file, .object = bodies[i].name},
                    "at this scale, some of the body is too small for colliders; use fewer pixels "
                    "per meter");
        }
    }
}
