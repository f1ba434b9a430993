// A polygon that is dragged leaves a sawtooth along each side of its track, with a tooth for each
// step. When the brush finds such teeth just outside itself, it is grown by a margin for this one
// edit. That wipes them out, and leaves one notch in which the next several steps leave no trace.
//
// Each edit covers at least its own outline and at most that and the margin, so errors cannot add
// up. And the choice depends only on the terrain's present shape, so a saved level takes edits as
// the live one would.
#include "terrain/edit/dragging.h"

// Shares of the tolerance.
#define MARGIN 0.9
#define WIDEST_TOOTH 3.0 // the two edges at a vertex, together

// Teeth are left until one is this far out in the margin, so that each wipe takes many.
#define LAST_CHANCE 0.6

enum {
    FEWEST_TEETH = 4 // craters that merely overlap leave one here and there
};

typedef struct tooth_search {
    gw_ring outline;
    gw_grid grid;
    double margin, widest;
    int count; // of the teeth within the margin
    double furthest;
} tooth_search;

// How far the point is beyond the furthest edge of a convex ring of positive area.
static double distance_outside(gw_ring ring, gw_vec2 point)
{
    double distance = -INFINITY;
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 along = gw_normalize(gw_sub(ring.points[gw_after(i, ring.count)], ring.points[i]));
        distance = gw_most(distance, gw_cross(gw_sub(point, ring.points[i]), along));
    }
    return distance;
}

static void find_teeth(tooth_search *search, const gw_point *ring, int count)
{
    double widest = search->widest * search->grid.scale;
    for (int i = 0; i < count; i++) {
        double out = (double)gw_square_distance(ring[i], ring[gw_after(i, count)]);
        if (out > widest * widest ||
            sqrt(out) + sqrt((double)gw_square_distance(ring[gw_before(i, count)], ring[i])) >
                widest) {
            continue;
        }
        double distance = distance_outside(search->outline, gw_unsnap(search->grid, ring[i]));
        if (distance > 0 && distance < search->margin) {
            search->count++;
            search->furthest = gw_most(search->furthest, distance);
        }
    }
}

gw_ring gw_edit_outline(gw_arena *arena, const gw_terrain *terrain, gw_brush brush, gw_bounds box)
{
    gw_ring outline = gw_brush_outline(arena, terrain, brush, box);
    double tolerance = gw_flattening_tolerance(terrain->grid, terrain->tolerance);
    if (brush.radius == 0 || terrain->pixels_only || tolerance <= terrain->grid.step) {
        return outline;
    }
    tooth_search search = {outline, terrain->grid, MARGIN * tolerance, WIDEST_TOOTH * tolerance, 0,
                           0};
    gw_cell_array cells = gw_cells_under(arena, terrain, outline, search.margin);
    for (int c = 0; c < cells.count; c++) {
        const gw_chunk *chunk = gw_chunk_at(terrain, cells.items[c]);
        for (int r = 0; chunk && r < chunk->area.rings.count; r++) {
            gw_span ring = chunk->area.rings.items[r];
            find_teeth(&search, chunk->area.points.items + ring.first, ring.count);
        }
    }
    bool wipes = search.count >= FEWEST_TEETH && search.furthest > LAST_CHANCE * search.margin;
    return wipes ? gw_grown_brush_outline(arena, terrain, brush, search.margin, box) : outline;
}
