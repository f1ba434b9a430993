#include "mesh/simplify/budget.h"

#include "base/limits.h"
#include "base/text.h"
#include "mesh/simplify/collapse.h"
#include "mesh/simplify/thinning.h"
#include "mesh/voxels.h"
#include "mesh/water.h"

#include <limits.h>

enum {
    LEAST_CHUNK_SIDE = 8,
    // Scenery is thinned only if it takes over a third of the budget, and leaves the ground under a
    // tenth of its triangles, which is where the ground begins to look coarse.
    SCENERY_SHARE = 3,
    GROUND_SHARE = 10,
};

// With shared vertices and no light, which is the least to make and to weld.
static gw_mesh whole_ground(gw_arena *arena, const gw_volume *volume, gw_mesh_options options)
{
    options.smooth = true;
    options.light = false;
    gw_mesh ground = {0};
    gw_add_volume_nodes(arena, &ground, volume, &options);
    return ground;
}

// Collapses the surface, and returns the scenery that fits beside it; or the least, if none does.
static gw_thinned_scenery share_budget(gw_arena *arena, const gw_level *level,
                                       const gw_assets *assets, gw_half_edge_mesh *surface,
                                       int budget)
{
    int allowance = gw_max(budget / SCENERY_SHARE, budget - surface->remaining / GROUND_SHARE);
    int scenery = gw_thin_scenery(arena, level, assets, allowance).triangle_count;
    gw_box box = {{0, 0, 0}, gw_volume_size(level->volume)};
    gw_collapse_edges(arena, surface, box, budget - scenery);
    return gw_thin_scenery(arena, level, assets, budget - surface->remaining);
}

static int chunk_side_of(const gw_mesh_options *options)
{
    return options->chunk > 0
               ? (int)gw_clamp(options->chunk + 0.5, LEAST_CHUNK_SIDE, GW_MOST_VOLUME_SIDE)
               : GW_CHUNK_SIDE;
}

gw_fitted_volume gw_fit_volume(gw_arena *arena, const gw_level *level,
                               const gw_mesh_options *options, gw_report *report, gw_place place)
{
    gw_fitted_volume fitted = {level, NULL, chunk_side_of(options)};
    if (options->max_triangles == 0 && fitted.chunk_side == GW_CHUNK_SIDE) {
        return fitted;
    }
    int budget = options->max_triangles > 0 ? options->max_triangles : INT_MAX;
    int water = GW_WATER_TRIANGLES * level->volume->water_count;
    gw_arena *scratch = gw_arena_open(arena);
    gw_mesh ground = whole_ground(scratch, level->volume, *options);
    int whole = ground.triangle_count + water +
                gw_thin_scenery(scratch, level, options->assets, INT_MAX).triangle_count;
    if (whole <= budget && fitted.chunk_side == GW_CHUNK_SIDE) {
        gw_arena_close(scratch);
        return fitted;
    }
    gw_half_edge_mesh surface = gw_weld_mesh(arena, &ground);
    gw_arena_close(scratch);

    gw_thinned_scenery scenery =
        share_budget(arena, level, options->assets, &surface, budget - water);
    int others = scenery.triangle_count + water;
    if (surface.remaining + others > budget) {
        gw_fail(arena, GW_OVER_LIMIT, place,
                "the mesh does not fit %d triangles: it needs at least %d, which are %d for "
                "scenery and water, and %d to keep each piece, tunnel and material of the ground; "
                "allow that many, or make a volume with fewer of those",
                budget, surface.remaining + others, others, surface.remaining);
    }
    if (whole > budget) {
        int lost = level->entity_count - scenery.entity_count;
        gw_warn(report, place,
                "to fit %d triangles, the ground has %d of its %d%s; allow %d for the whole shape",
                budget, surface.remaining, surface.triangle_count,
                lost > 0 ? gw_format_text(arena, ", and %d entities have no model", lost) : "",
                whole);
    }
    gw_level *thinned = GW_COPY(arena, gw_level, level, 1);
    thinned->entities = scenery.entities;
    thinned->entity_count = scenery.entity_count;
    fitted.level = thinned;
    fitted.surface = GW_COPY(arena, gw_half_edge_mesh, &surface, 1);
    return fitted;
}
