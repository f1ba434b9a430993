// A walk over the arrangement's tree of edges keeps the winding number of every shape. Stepping
// over an edge changes only those of the shapes that run along it, so the cost does not grow with
// how many shapes there are, or how deep they lie.
#include "geometry/paint.h"

#include "base/index_set.h"

// What was last found out about a mask, and above which edge.
typedef struct mask_memo {
    int edge;
    bool covers;
} mask_memo;

// Edges that follow on from one another, with no other meeting them, lie between the same two
// faces. So the walk need only step over the first.
typedef struct strand {
    int edge;      // its first
    int below;     // the strand just below its start
    int unvisited; // the first of those just above it that are still to be walked
    int sibling;   // the next in that list
    gw_sides sides;
} strand;

typedef GW_ARRAY(strand) strand_array;

typedef struct walker {
    const gw_scene *scene;
    const gw_arrangement *graph;
    const int *shape_of; // for each of the scene's points
    int *winding;        // for each shape
    gw_index_set inside; // the shapes that are filled here, masks apart
    mask_memo *memos;
    int edge; // the walker stands just above it
} walker;

static const int *shapes_of_points(gw_arena *arena, const gw_scene *scene)
{
    int *shape_of = GW_ALLOC(arena, int, scene->points.count);
    for (int s = 0; s < scene->shapes.count; s++) {
        gw_span rings = scene->shapes.items[s].rings;
        for (int r = rings.first; r < rings.first + rings.count; r++) {
            for (int i = 0; i < scene->rings.items[r].count; i++) {
                shape_of[scene->rings.items[r].first + i] = s;
            }
        }
    }
    return shape_of;
}

// `direction` is 1 for upwards and -1 for back down.
static void step_over(walker *w, int edge, int direction)
{
    const gw_edge *edges = w->graph->edges;
    for (int u = edges[edge].first_use; u < edges[edge + 1].first_use; u++) {
        gw_edge_use use = w->graph->uses[u];
        if (use.segment < w->scene->points.count) {
            int shape = w->shape_of[use.segment];
            int winding = w->winding[shape] += direction * use.winding;
            bool even_odd = w->scene->shapes.items[shape].fill_rule == GW_FILL_EVEN_ODD;
            gw_index_set_put(&w->inside, shape, (even_odd ? winding & 1 : winding) != 0);
        }
    }
}

static bool mask_covers(walker *w, int index)
{
    if (index == GW_NONE) {
        return true;
    }
    if (w->memos[index].edge != w->edge) {
        const gw_scene_mask *mask = &w->scene->masks.items[index];
        int shape = gw_index_set_below(&w->inside, mask->shapes.first + mask->shapes.count);
        while (shape >= mask->shapes.first && !mask_covers(w, w->scene->shapes.items[shape].mask)) {
            shape = gw_index_set_below(&w->inside, shape);
        }
        bool covers = shape >= mask->shapes.first && mask_covers(w, mask->within);
        w->memos[index] = (mask_memo){w->edge, covers};
    }
    return w->memos[index].covers;
}

static int topmost_material(walker *w)
{
    for (int s = gw_index_set_below(&w->inside, w->scene->shapes.count); s != GW_NONE;
         s = gw_index_set_below(&w->inside, s)) {
        const gw_scene_shape *shape = &w->scene->shapes.items[s];
        if (shape->material != GW_MASK_ONLY && mask_covers(w, shape->mask)) {
            return shape->material;
        }
    }
    return GW_EMPTY;
}

// The first strand is the outside. Index GW_NONE of `strand_of` is written too.
static strand_array find_strands(gw_arena *arena, const gw_arrangement *graph, int *strand_of)
{
    enum {
        SEVERAL = -2
    };
    const gw_edge *edges = graph->edges;
    int *arriving = gw_filled_ints(arena, graph->vertex_count, GW_NONE); // a strand that ends there
    strand_array strands = {0};
    GW_PUSH(arena, strands, (strand){GW_NONE, GW_NONE, GW_NONE, GW_NONE, {GW_EMPTY, GW_EMPTY}});
    strand_of[GW_NONE] = 0;
    for (int e = 0; e < graph->edge_count; e++) {
        gw_edge edge = edges[e];
        bool forks = edges[e + 1].from == edge.from || (e > 0 && edges[e - 1].from == edge.from);
        strand_of[e] = arriving[edge.from];
        if (forks || strand_of[e] < 0) {
            int below = strand_of[edge.below];
            strand_of[e] = strands.count;
            GW_PUSH(arena, strands,
                    (strand){e, below, GW_NONE, strands.items[below].unvisited, {0}});
            strands.items[below].unvisited = strand_of[e];
        }
        arriving[edge.to] = arriving[edge.to] == GW_NONE ? strand_of[e] : SEVERAL;
    }
    return strands;
}

static void walk_strands(walker *w, strand *strands)
{
    for (strand *at = strands; at != strands || at->unvisited != GW_NONE;) {
        if (at->unvisited == GW_NONE) {
            step_over(w, at->edge, -1);
            at = &strands[at->below];
            continue;
        }
        strand *next = &strands[at->unvisited];
        at->unvisited = next->sibling;
        step_over(w, next->edge, 1);
        w->edge = next->edge;
        next->sides = (gw_sides){at->sides.above, topmost_material(w)};
        at = next;
    }
}

gw_sides *gw_paint_edges(gw_arena *arena, const gw_arrangement *graph, const gw_scene *scene)
{
    gw_sides *sides = GW_ALLOC(arena, gw_sides, graph->edge_count);
    gw_arena *scratch = gw_arena_open(arena);
    walker w = {.scene = scene, .graph = graph, .shape_of = shapes_of_points(scratch, scene)};
    w.winding = GW_ZEROED(scratch, int, scene->shapes.count);
    w.inside = gw_make_index_set(scratch, scene->shapes.count);
    w.memos = GW_ALLOC(scratch, mask_memo, scene->masks.count);
    for (int m = 0; m < scene->masks.count; m++) {
        w.memos[m].edge = GW_NONE;
    }

    int *strand_of = GW_ALLOC(scratch, int, graph->edge_count + 1) + 1;
    strand_array strands = find_strands(scratch, graph, strand_of);
    walk_strands(&w, strands.items);
    for (int e = 0; e < graph->edge_count; e++) {
        sides[e] = strands.items[strand_of[e]].sides;
    }
    gw_arena_close(scratch);
    return sides;
}
