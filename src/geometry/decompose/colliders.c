// Triangulates each face and merges its triangles into convex pieces. Faces are independent, so
// batches of them run as parallel tasks.
#include "geometry/decompose/colliders.h"

#include "base/tasks.h"
#include "geometry/decompose/chains.h"
#include "geometry/decompose/convex.h"

// Faces go to a task until it has this many points, which repays starting a thread.
enum {
    POINTS_PER_TASK = 8192
};

typedef struct batch {
    gw_span faces;
    gw_piece_array pieces;
} batch;

typedef struct decomposition {
    const gw_area *area;
    gw_grid grid;
    double pixels_per_meter;
    gw_region *regions; // NULL unless triangles are wanted
    GW_ARRAY(batch) batches;
} decomposition;

static void decompose_batch(gw_arena *arena, void *context, int index)
{
    const decomposition *d = context;
    batch *work = &d->batches.items[index];
    for (int f = work->faces.first; f < work->faces.first + work->faces.count; f++) {
        const gw_face *face = &d->area->faces.items[f];
        gw_arena *scratch = gw_arena_open(arena);
        gw_triangulation mesh = gw_triangulate_face(scratch, d->area, face);
        if (d->regions) {
            d->regions[f].triangles = GW_COPY(arena, int, mesh.origin, 3 * mesh.triangle_count);
            d->regions[f].triangle_count = mesh.triangle_count;
        }
        gw_add_face_pieces(arena, &work->pieces, d->area, face, mesh, d->grid, d->pixels_per_meter);
        gw_arena_close(scratch);
    }
}

gw_piece_array gw_area_pieces(gw_arena *arena, const gw_area *area, gw_grid grid,
                              double pixels_per_meter, gw_region *regions)
{
    decomposition d = {area, grid, pixels_per_meter, regions, {0}};
    gw_arena *scratch = gw_arena_open(arena);
    for (int f = 0; f < area->faces.count;) {
        int first = f;
        for (int points = 0; f < area->faces.count && points < POINTS_PER_TASK; f++) {
            points += gw_face_points(area, &area->faces.items[f]).count;
        }
        GW_PUSH(scratch, d.batches, (batch){.faces = {first, f - first}});
    }
    gw_run_tasks(arena, d.batches.count, decompose_batch, &d);

    gw_piece_array pieces = {0};
    for (int b = 0; b < d.batches.count; b++) {
        for (int i = 0; i < d.batches.items[b].pieces.count; i++) {
            GW_PUSH(arena, pieces, d.batches.items[b].pieces.items[i]);
        }
    }
    gw_arena_close(scratch);
    return pieces;
}

gw_colliders gw_make_colliders(gw_arena *arena, const gw_area *area, gw_grid grid,
                               double pixels_per_meter, bool with_triangles)
{
    gw_region *regions = gw_area_regions(arena, area, grid);
    gw_colliders colliders = {.regions = {regions, area->faces.count}};
    colliders.pieces =
        gw_area_pieces(arena, area, grid, pixels_per_meter, with_triangles ? regions : NULL);
    gw_add_area_loops(arena, &colliders.chains, area, regions, grid, pixels_per_meter);
    return colliders;
}
