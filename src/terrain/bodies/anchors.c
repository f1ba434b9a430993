// An anchor need not lie in its body: a hinge's pivot often lies in the gap between two. So a joint
// is held by the solid that was nearest to its anchor, and lets go when no part is that near any
// more. An anchor with nothing in reach, such as the hub of a ring or a pin in the sky, is held by
// nothing that could be blasted. It stays with the nearest part for as long as there is one.
#include "terrain/bodies/anchors.h"

#include "terrain/bodies/fracture.h"

#define REACH_METERS (1.0 / 3)

typedef struct hold {
    int body;
    double distance;
} hold;

// From an anchor to the ground, before and after the edit. Ground out of reach may be left out.
typedef struct ground_gap {
    double before, after;
} ground_gap;

static double distance_to_chunk(const gw_chunk *chunk, gw_vec2 point)
{
    if (!chunk) {
        return INFINITY;
    }
    gw_body outlines = {.regions = chunk->view.regions,
                        .region_count = chunk->view.region_count,
                        .chains = chunk->lines,
                        .chain_count = chunk->line_count};
    return gw_distance_to_body(&outlines, point);
}

// Both are infinite if the edit has changed no chunk in reach.
static ground_gap gap_to_ground(const gw_transaction *ground, gw_vec2 anchor, double reach)
{
    const gw_terrain *terrain = ground->terrain;
    gw_bounds box = gw_bounds_grow((gw_bounds){anchor, anchor}, reach);
    bool is_changed = false;
    for (int i = 0; i < ground->staged.count; i++) {
        is_changed |= gw_bounds_overlap(box, ground->staged.items[i]->chunk.view.bounds);
    }
    ground_gap gap = {INFINITY, INFINITY};
    gw_cell low = gw_cell_of(terrain, gw_snap(terrain->grid, box.min));
    gw_cell high = gw_cell_of(terrain, gw_snap(terrain->grid, box.max));
    for (gw_cell cell = low; is_changed && cell.row <= high.row; cell.row++) {
        for (cell.column = low.column; cell.column <= high.column; cell.column++) {
            gap.before =
                gw_least(gap.before, distance_to_chunk(gw_chunk_at(terrain, cell), anchor));
            gap.after =
                gw_least(gap.after, distance_to_chunk(gw_current_chunk(ground, cell), anchor));
        }
    }
    return gap;
}

static void offer(hold *best, const gw_body_transaction *transaction, int index, gw_vec2 anchor)
{
    const gw_kept_body *kept = transaction->bodies.items[index];
    double distance = kept ? gw_distance_to_body(kept->view.body, anchor) : INFINITY;
    *best = distance < best->distance ? (hold){index, distance} : *best;
}

// The body that holds the anchor now, of those that came from the one that did.
static int find_holder(const gw_body_transaction *transaction, const gw_transaction *ground,
                       int body, gw_vec2 anchor)
{
    const gw_terrain *terrain = transaction->terrain;
    const gw_body_set *old = terrain->bodies;
    double reach = REACH_METERS * terrain->pixels_per_meter;
    double tolerance = 2 * terrain->grid.step; // snapping moves an edge that was cut
    hold best = {GW_NO_BODY, INFINITY};
    double before;
    if (body == 0) {
        ground_gap gap =
            ground ? gap_to_ground(ground, anchor, reach + tolerance) : (ground_gap){INFINITY, 0};
        if (gap.before > reach) {
            return 0;
        }
        before = gap.before;
        best = (hold){0, gap.after};
    } else if (!transaction->store_arena || transaction->bodies.items[body] == old->bodies[body]) {
        return body;
    } else {
        before = gw_distance_to_body(old->bodies[body]->view.body, anchor);
        offer(&best, transaction, body, anchor);
    }
    for (int i = old->body_count; i < transaction->bodies.count; i++) {
        if (transaction->parents.items[i] == (body == 0 ? GW_NO_BODY : body)) {
            offer(&best, transaction, i, anchor);
        }
    }
    return before > reach || best.distance <= before + tolerance ? best.body : GW_NO_BODY;
}

void gw_settle_joints(gw_body_transaction *transaction, const gw_transaction *ground)
{
    const gw_body_set *old = transaction->terrain->bodies;
    for (int end = 0; end < 2 * old->drawn->joint_count; end += 2) {
        if (old->ends[end] == GW_NO_BODY) {
            continue;
        }
        int a = find_holder(transaction, ground, old->ends[end], old->drawn->anchors[end]);
        int b = find_holder(transaction, ground, old->ends[end + 1], old->drawn->anchors[end + 1]);
        if (a != old->ends[end] || b != old->ends[end + 1]) {
            bool lets_go = a == GW_NO_BODY || b == GW_NO_BODY;
            gw_open_body_store(transaction);
            transaction->ends[end] = lets_go ? GW_NO_BODY : a;
            transaction->ends[end + 1] = lets_go ? GW_NO_BODY : b;
        }
    }
}
