// Dynamic programming over a tree of triangles, with the insight of Keil's "Decomposing a polygon
// into simpler components" (1985): beyond a diagonal, only the partitions with the fewest polygons
// matter, since keeping that diagonal costs just one more and constrains nothing. They differ in
// how wide the polygon on the diagonal is at its two ends.
#include "geometry/decompose/partition.h"

enum {
    MOST_CANDIDATES = 4,
    KEEP = MOST_CANDIDATES, // in place of a candidate: the diagonal stays
};

// One partition of all that lies beyond the half-edge from a to b. Only the polygon on that
// half-edge matters to the triangle before it.
typedef struct candidate {
    int after, before; // that polygon's points after b and before a
    uint8_t corners;
    uint8_t choice[2]; // the candidates taken beyond the triangle's other two edges
} candidate;

// A triangle, as a node of the spanning tree, with the best partitions of its subtree.
typedef struct branch {
    candidate candidates[MOST_CANDIDATES];
    int base; // the half-edge by which the tree enters this triangle
    uint8_t candidate_count;
    uint8_t chosen;
} branch;

typedef struct planner {
    const gw_triangulation *mesh;
    branch *branches; // for each triangle
} planner;

// The triangle beyond a half-edge, if the tree goes on there.
static branch *branch_beyond(const planner *p, int edge)
{
    int twin = p->mesh->twin[edge];
    return twin >= 0 && p->branches[twin / 3].base == twin ? &p->branches[twin / 3] : NULL;
}

static int64_t turn(const planner *p, int a, int b, int c)
{
    return gw_orient(p->mesh->points[a], p->mesh->points[b], p->mesh->points[c]);
}

// Lists the candidates beyond an edge, and last the one that keeps the edge. Returns how many there
// are.
static int list_candidates(const planner *p, int edge, candidate *candidates)
{
    const branch *beyond = branch_beyond(p, edge);
    int count = beyond ? beyond->candidate_count : 0;
    for (int i = 0; i < count; i++) {
        candidates[i] = beyond->candidates[i];
    }
    const int *origin = p->mesh->origin;
    candidates[count] = (candidate){origin[gw_next_half_edge(edge)], origin[edge], 2, {0}};
    return count + 1;
}

// Whether the first dominates the second: it has no more corners, and is no wider at either end.
static bool is_as_good(const planner *p, int a, int b, candidate first, candidate second)
{
    return first.corners <= second.corners && turn(p, b, second.after, first.after) >= 0 &&
           turn(p, a, first.before, second.before) >= 0;
}

static void offer(const planner *p, branch *here, int a, int b, candidate found)
{
    int count = 0;
    for (int i = 0; i < here->candidate_count; i++) {
        if (is_as_good(p, a, b, here->candidates[i], found)) {
            return;
        }
    }
    for (int i = 0; i < here->candidate_count; i++) {
        here->candidates[count] = here->candidates[i];
        count += !is_as_good(p, a, b, found, here->candidates[i]);
    }
    if (count < MOST_CANDIDATES) {
        here->candidates[count++] = found;
    }
    here->candidate_count = (uint8_t)count;
}

// Combines the candidates beyond the triangle's two other edges, and keeps those that are convex
// and keep the fewest diagonals.
static void solve(const planner *p, branch *here)
{
    int edges[2] = {gw_next_half_edge(here->base), gw_previous_half_edge(here->base)};
    int a = p->mesh->origin[here->base];
    int b = p->mesh->origin[edges[0]];
    int c = p->mesh->origin[edges[1]];
    candidate first[MOST_CANDIDATES + 1];
    candidate second[MOST_CANDIDATES + 1];
    int last_first = list_candidates(p, edges[0], first) - 1;
    int last_second = list_candidates(p, edges[1], second) - 1;
    int fewest_kept = 2;
    for (int i = 0; i <= last_first; i++) {
        if (turn(p, a, b, first[i].after) < 0) {
            continue;
        }
        for (int j = 0; j <= last_second; j++) {
            int kept = (i == last_first) + (j == last_second);
            int64_t apex = turn(p, first[i].before, c, second[j].after);
            int corners = first[i].corners + second[j].corners - (apex == 0 ? 2 : 1);
            if (kept > fewest_kept || apex < 0 || corners > GW_MAX_PIECE_POINTS ||
                turn(p, second[j].before, a, b) < 0) {
                continue;
            }
            here->candidate_count = kept < fewest_kept ? 0 : here->candidate_count;
            fewest_kept = kept;
            candidate found = {
                first[i].after,
                second[j].before,
                (uint8_t)corners,
                {(uint8_t)(i == last_first ? KEEP : i), (uint8_t)(j == last_second ? KEEP : j)}};
            offer(p, here, a, b, found);
        }
    }
}

// A spanning tree, depth first from a triangle on the outline. Returns its triangles, parents
// first.
static gw_int_array grow_tree(gw_arena *arena, planner *p)
{
    const int *twin = p->mesh->twin;
    for (int t = 0; t < p->mesh->triangle_count; t++) {
        p->branches[t] = (branch){.base = GW_NONE};
    }
    int root = 0;
    while (twin[root] >= 0) {
        root++;
    }
    gw_int_array order = {0};
    gw_int_array waiting = {0};
    GW_RESERVE(arena, order, p->mesh->triangle_count);
    p->branches[root / 3].base = root;
    GW_PUSH(arena, waiting, root);
    while (waiting.count > 0) {
        int base = waiting.items[--waiting.count];
        GW_PUSH(arena, order, base / 3);
        for (int edge = gw_next_half_edge(base); edge != base; edge = gw_next_half_edge(edge)) {
            if (twin[edge] >= 0 && p->branches[twin[edge] / 3].base == GW_NONE) {
                p->branches[twin[edge] / 3].base = twin[edge];
                GW_PUSH(arena, waiting, twin[edge]);
            }
        }
    }
    return order;
}

gw_int_array gw_plan_partition(gw_arena *arena, const gw_triangulation *mesh)
{
    gw_int_array removed = {0};
    GW_RESERVE(arena, removed, mesh->triangle_count);
    gw_arena *scratch = gw_arena_open(arena);
    planner p = {mesh, GW_ALLOC(scratch, branch, mesh->triangle_count)};
    gw_int_array order = grow_tree(scratch, &p);
    for (int i = order.count - 1; i >= 0; i--) {
        solve(&p, &p.branches[order.items[i]]);
    }
    for (int i = 0; i < order.count; i++) {
        const branch *here = &p.branches[order.items[i]];
        int edge = here->base;
        for (int side = 0; side < 2; side++) {
            edge = gw_next_half_edge(edge);
            uint8_t choice = here->candidates[here->chosen].choice[side];
            if (choice != KEEP) {
                p.branches[mesh->twin[edge] / 3].chosen = choice;
                GW_PUSH(arena, removed, edge);
            }
        }
    }
    gw_arena_close(scratch);
    return removed;
}
