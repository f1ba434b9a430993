// Every edge of the arrangement knows the edge just below it, so the edges form a tree whose root
// is the outside. A depth-first walk of that tree keeps the winding number of every shape. Stepping
// over an edge changes only those of the shapes that run along it, so the cost does not grow with
// how many shapes there are, or how deep they lie. The material above an edge is that of the
// topmost shape which is filled there.
#include "geometry/overlay/paint.h"

#include "base/index_set.h"

#include <assert.h>

// Whether a mask covers the face above a branch. This is remembered for the latest branch only.
typedef struct mask_memo {
    int branch;
    bool covers;
} mask_memo;

// One shape's passage along a branch, and how that changes its winding number.
typedef struct shape_use {
    int shape;
    int winding;
} shape_use;

// A branch is a path of edges that no other edge meets on the way. They all lie between the same
// two faces, so the walk need only step over the first.
typedef struct branch {
    gw_span uses;
    int below;     // the branch just below its start
    int unvisited; // the first of those just above it that are still to be walked
    int sibling;   // the next in that list
    gw_sides sides;
} branch;

typedef struct walker {
    const gw_overlay_input *overlay;
    GW_ARRAY(branch) branches; // the first is the outside
    GW_ARRAY(shape_use) uses;
    int *winding;        // for each shape
    gw_index_set inside; // the shapes that are filled here, masks apart
    mask_memo *memos;
    int branch; // the walker stands just above it
} walker;

static const int *shapes_of_points(gw_arena *arena, const gw_overlay_input *overlay)
{
    int *shape_of = GW_ALLOC(arena, int, overlay->points.count);
    for (int s = 0; s < overlay->shapes.count; s++) {
        gw_span rings = overlay->shapes.items[s].rings;
        for (int r = rings.first; r < rings.first + rings.count; r++) {
            for (int i = 0; i < overlay->rings.items[r].count; i++) {
                shape_of[overlay->rings.items[r].first + i] = s;
            }
        }
    }
    return shape_of;
}

// `direction` is 1 for upwards and -1 for back down.
static void step_over(walker *w, const branch *s, int direction)
{
    for (int i = s->uses.first; i < s->uses.first + s->uses.count; i++) {
        shape_use p = w->uses.items[i];
        int winding = w->winding[p.shape] += direction * p.winding;
        bool even_odd = w->overlay->shapes.items[p.shape].fill_rule == GW_FILL_EVEN_ODD;
        gw_index_set_put(&w->inside, p.shape, (even_odd ? winding & 1 : winding) != 0);
    }
}

static bool mask_covers(walker *w, int index)
{
    if (index == GW_NONE) {
        return true;
    }
    if (w->memos[index].branch != w->branch) {
        const gw_overlay_mask *mask = &w->overlay->masks.items[index];
        int shape = gw_index_set_below(&w->inside, mask->shapes.first + mask->shapes.count);
        while (shape >= mask->shapes.first &&
               !mask_covers(w, w->overlay->shapes.items[shape].mask)) {
            shape = gw_index_set_below(&w->inside, shape);
        }
        bool covers = shape >= mask->shapes.first && mask_covers(w, mask->within);
        w->memos[index] = (mask_memo){w->branch, covers};
    }
    return w->memos[index].covers;
}

static int material_here(walker *w)
{
    const gw_overlay_input *overlay = w->overlay;
    int combined = GW_EMPTY;
    for (int s = gw_index_set_below(&w->inside, overlay->shapes.count); s != GW_NONE;
         s = gw_index_set_below(&w->inside, s)) {
        const gw_overlay_shape *shape = &overlay->shapes.items[s];
        if (shape->material == GW_MASK_ONLY || !mask_covers(w, shape->mask)) {
            continue;
        }
        if (!overlay->combine) {
            return shape->material;
        }
        s = overlay->combine(overlay->context, &combined, shape->material);
    }
    return combined;
}

static int add_branch(walker *w, gw_arena *arena, const gw_arrangement *graph, int edge, int below,
                      const int *shape_of)
{
    int first = w->uses.count;
    for (int u = graph->edges[edge].first_use; u < graph->edges[edge + 1].first_use; u++) {
        gw_edge_use use = graph->uses[u];
        if (use.segment < w->overlay->points.count) {
            GW_PUSH(arena, w->uses, (shape_use){shape_of[use.segment], use.winding});
        }
    }
    branch added = {
        {first, w->uses.count - first}, below, GW_NONE, w->branches.items[below].unvisited, {0}};
    w->branches.items[below].unvisited = w->branches.count;
    GW_PUSH(arena, w->branches, added);
    return w->branches.count - 1;
}

// Returns the branch of each edge.
static const int *find_branches(walker *w, gw_arena *arena, const gw_arrangement *graph)
{
    enum {
        SEVERAL = -2
    };
    const gw_edge *edges = graph->edges;
    const int *shape_of = shapes_of_points(arena, w->overlay);
    int *arriving = gw_filled_ints(arena, graph->vertex_count, GW_NONE); // a branch that ends there
    int *branch_of = GW_ALLOC(arena, int, graph->edge_count + 1) + 1;
    GW_PUSH(arena, w->branches, (branch){{0}, GW_NONE, GW_NONE, GW_NONE, {GW_EMPTY, GW_EMPTY}});
    branch_of[GW_NONE] = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        gw_edge edge = edges[e];
        bool forks = edges[e + 1].from == edge.from || (e > 0 && edges[e - 1].from == edge.from);
        branch_of[e] = arriving[edge.from];
        if (forks || branch_of[e] < 0) {
            branch_of[e] = add_branch(w, arena, graph, e, branch_of[edge.below], shape_of);
        }
        arriving[edge.to] = arriving[edge.to] == GW_NONE ? branch_of[e] : SEVERAL;
    }
    return branch_of;
}

static void walk_branches(walker *w)
{
    branch *branches = w->branches.items;
    for (branch *at = branches; at != branches || at->unvisited != GW_NONE;) {
        if (at->unvisited == GW_NONE) {
            step_over(w, at, -1);
            at = &branches[at->below];
            continue;
        }
        w->branch = at->unvisited;
        branch *next = &branches[w->branch];
        at->unvisited = next->sibling;
        step_over(w, next, 1);
        next->sides = (gw_sides){at->sides.above, material_here(w)};
        at = next;
    }
}

gw_sides *gw_paint_edges(gw_arena *arena, const gw_arrangement *graph,
                         const gw_overlay_input *overlay)
{
    gw_sides *sides = GW_ALLOC(arena, gw_sides, graph->edge_count);
    gw_arena *scratch = gw_arena_open(arena);
    walker w = {.overlay = overlay};
    w.winding = GW_ZEROED(scratch, int, overlay->shapes.count);
    w.inside = gw_make_index_set(scratch, overlay->shapes.count);
    w.memos = GW_ALLOC(scratch, mask_memo, overlay->masks.count);
    for (int m = 0; m < overlay->masks.count; m++) {
        w.memos[m].branch = GW_NONE;
    }

    const int *branch_of = find_branches(&w, scratch, graph);
    walk_branches(&w);
    assert(gw_index_set_below(&w.inside, overlay->shapes.count) == GW_NONE); // back outside
    for (int e = 0; e < graph->edge_count; e++) {
        sides[e] = w.branches.items[branch_of[e]].sides;
        assert(sides[e].below ==
               (graph->edges[e].below == GW_NONE ? GW_EMPTY : sides[graph->edges[e].below].above));
    }
    gw_arena_close(scratch);
    return sides;
}
