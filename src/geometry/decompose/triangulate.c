// Triangulates a polygon with holes in one plane sweep, which does the work of both stages of the
// classic method: Lee and Preparata's partition into monotone polygons, and Garey, Johnson,
// Preparata and Tarjan's triangulation of each. delaunay.c then improves the triangles.
//
// The sweep line cuts the face in intervals, called strips here, each between a lower and an upper
// edge. Behind each strip lies its advancing front: the chain of corners, from its lower edge to
// its upper edge, that are still to be closed off. A new corner joins a front, and clips as
// triangles all of it that it can see. At the classic start, end, split and merge vertices, strips
// do just that.
#include "geometry/decompose/triangulate.h"

#include "base/sort.h"
#include "geometry/sweep_line.h"

// More than this many, with all that is later kept for each, overflow a core's own cache.
enum {
    CACHED_TRIANGLES = 16384
};

// Where the face's outline passes a point, with the inside between the edges in and out.
typedef struct corner {
    int previous, next;
    int ring_edge; // which ring edge leads to `next`; not its own where rings touch
    int strip;     // the one that this edge bounds, while the sweep line cuts it
} corner;

typedef struct front_node {
    int corner;
    int down, up;
    int behind; // the twin of whatever triangle will stand on the edge to `up`
} front_node;

typedef struct strip {
    int slot;
    int lower_edge, upper_edge; // the corners that they leave
    int bottom, top;            // nodes of its front
    int latest;                 // the node that the sweep reached last
} strip;

typedef struct sweeper {
    gw_arena *scratch;
    const gw_point *points;
    corner *corners;
    gw_sweep_line line;
    GW_ARRAY(strip) strips;
    GW_ARRAY(front_node) nodes;
    gw_triangulation mesh;
    int most_triangles;
    // A diagonal that has no triangle on either side yet stands in as a half-edge past the real
    // ones. Here is the first real one to have met each.
    gw_int_array waiting;
} sweeper;

static void require_valid(const sweeper *s, bool condition)
{
    if (!condition) {
        gw_fail(s->scratch, GW_BAD_INPUT, GW_NOWHERE,
                "the region is not a valid polygon; pass it through gw_overlay first");
    }
}

static bool is_before(const sweeper *s, int a, int b)
{
    return gw_sweep_key(s->points[a]) < gw_sweep_key(s->points[b]);
}

static bool is_convex(const sweeper *s, int c)
{
    return gw_orient(s->points[s->corners[c].previous], s->points[c],
                     s->points[s->corners[c].next]) > 0;
}

static bool starts_strip(const sweeper *s, int c)
{
    return is_before(s, c, s->corners[c].previous) && is_before(s, c, s->corners[c].next) &&
           is_convex(s, c);
}

// Where rings touch, pairs each edge in with the edge out that shares its wedge of the inside. The
// corners that start a strip go last, so that their search meets no edge that ends here.
static void untangle_touching(sweeper *s, gw_keyed *group, int count)
{
    for (int i = 0; i < count; i++) {
        int c = group[i].index;
        corner *here = &s->corners[c];
        for (int j = i + 1; j < count; j++) {
            corner *other = &s->corners[group[j].index];
            if (gw_turns_further_left(s->points[here->previous], s->points[c],
                                      s->points[other->next], s->points[here->next])) {
                corner was = *here;
                *here = (corner){was.previous, other->next, other->ring_edge, GW_NONE};
                *other = (corner){other->previous, was.next, was.ring_edge, GW_NONE};
            }
        }
        s->corners[here->next].previous = c;
    }
    for (int i = 0, others = 0; i < count; i++) {
        gw_keyed entry = group[i];
        if (!starts_strip(s, entry.index)) {
            group[i] = group[others];
            group[others++] = entry;
        }
    }
}

// Links the corners, and returns them in the order of the sweep.
static const gw_keyed *prepare_corners(sweeper *s, const gw_span *rings, int ring_count, int count)
{
    s->corners = GW_ALLOC(s->scratch, corner, count);
    gw_keyed *order = GW_ALLOC(s->scratch, gw_keyed, count);
    for (int r = 0, first = 0; r < ring_count; first += rings[r++].count) {
        for (int i = 0; i < rings[r].count; i++) {
            int c = first + i;
            s->corners[c] = (corner){first + gw_before(i, rings[r].count),
                                     first + gw_after(i, rings[r].count), c, GW_NONE};
            order[c] = (gw_keyed){gw_sweep_key(s->points[c]), c};
        }
    }
    gw_sort_keyed(s->scratch, order, count);
    for (int i = 0, end = 1; i < count; i = end++) {
        while (end < count && order[end].key == order[i].key) {
            end++;
        }
        if (end - i > 1) {
            untangle_touching(s, order + i, end - i);
        }
    }
    return order;
}

static void link_behind(sweeper *s, int half_edge, int behind)
{
    int diagonal = behind - 3 * s->most_triangles;
    if (behind < 3 * s->most_triangles) {
        gw_link_twins(s->mesh.twin, half_edge, behind);
    } else if (s->waiting.items[diagonal] == GW_NONE) {
        s->waiting.items[diagonal] = half_edge;
    } else {
        gw_link_twins(s->mesh.twin, half_edge, s->waiting.items[diagonal]);
    }
}

// Closes a node off with a triangle on its two neighbours, if that has a positive area.
static bool clip(sweeper *s, int node)
{
    front_node *middle = &s->nodes.items[node];
    if (middle->down == GW_NONE || middle->up == GW_NONE) {
        return false;
    }
    front_node *low = &s->nodes.items[middle->down];
    front_node *high = &s->nodes.items[middle->up];
    if (gw_orient(s->points[low->corner], s->points[high->corner], s->points[middle->corner]) <=
        0) {
        return false;
    }
    require_valid(s, s->mesh.triangle_count < s->most_triangles);
    int h = 3 * s->mesh.triangle_count++;
    s->mesh.origin[h] = low->corner;
    s->mesh.origin[h + 1] = high->corner;
    s->mesh.origin[h + 2] = middle->corner;
    link_behind(s, h + 1, middle->behind);
    link_behind(s, h + 2, low->behind);
    low->behind = h;
    low->up = middle->up;
    high->down = middle->down;
    return true;
}

static int add_node(sweeper *s, front_node node)
{
    GW_PUSH(s->scratch, s->nodes, node);
    return s->nodes.count - 1;
}

static void join_at_bottom(sweeper *s, strip *band, int c, int behind)
{
    int node = add_node(s, (front_node){c, GW_NONE, band->bottom, behind});
    s->nodes.items[band->bottom].down = node;
    band->bottom = band->latest = node;
    while (clip(s, s->nodes.items[node].up)) {
    }
}

static void join_at_top(sweeper *s, strip *band, int c, int behind)
{
    int node = add_node(s, (front_node){c, band->top, GW_NONE, GW_NONE});
    s->nodes.items[band->top].up = node;
    s->nodes.items[band->top].behind = behind;
    band->top = band->latest = node;
    while (clip(s, s->nodes.items[node].down)) {
    }
}

static int outside_of(const sweeper *s, int edge)
{
    return gw_border_twin(s->corners[edge].ring_edge);
}

static void set_lower_edge(sweeper *s, strip *band, int edge)
{
    int index = (int)(band - s->strips.items);
    band->lower_edge = edge;
    s->corners[edge].strip = index;
    gw_sweep_assign(&s->line, band->slot, s->points[edge], s->points[s->corners[edge].next], index);
}

static void set_upper_edge(sweeper *s, strip *band, int edge)
{
    band->upper_edge = edge;
    s->corners[edge].strip = (int)(band - s->strips.items);
}

// The strip whose lower edge ends at the corner, which joins its front.
static strip *reach_along_lower_edge(sweeper *s, int c)
{
    int edge = s->corners[c].previous;
    int index = s->corners[edge].strip;
    require_valid(s, index >= 0 && index < s->strips.count &&
                         s->strips.items[index].lower_edge == edge);
    join_at_bottom(s, &s->strips.items[index], c, outside_of(s, edge));
    return &s->strips.items[index];
}

static strip *reach_along_upper_edge(sweeper *s, int c)
{
    int index = s->corners[c].strip;
    require_valid(s,
                  index >= 0 && index < s->strips.count && s->strips.items[index].upper_edge == c);
    join_at_top(s, &s->strips.items[index], c, outside_of(s, c));
    return &s->strips.items[index];
}

static void retire(sweeper *s, strip *band)
{
    gw_sweep_remove(&s->line, band->slot);
    band->lower_edge = band->upper_edge = GW_NONE;
}

static void start_strip(sweeper *s, int c)
{
    int below = gw_sweep_find(&s->line, s->points[c], s->points[s->corners[c].next]);
    int node = add_node(s, (front_node){c, GW_NONE, GW_NONE, GW_NONE});
    strip band = {gw_sweep_insert(&s->line, below), GW_NONE, GW_NONE, node, node, node};
    GW_PUSH(s->scratch, s->strips, band);
    set_lower_edge(s, &s->strips.items[s->strips.count - 1], c);
    set_upper_edge(s, &s->strips.items[s->strips.count - 1], s->corners[c].previous);
}

// A diagonal from the corner back to the strip's latest node parts its front in two.
static void split_strip(sweeper *s, int c)
{
    int slot = gw_sweep_find(&s->line, s->points[c], s->points[c]);
    require_valid(s, slot != GW_SWEEP_END);
    GW_PUSH(s->scratch, s->strips, (strip){.slot = gw_sweep_insert(&s->line, slot)});
    strip *lower = &s->strips.items[s->line.slots.items[slot].item];
    strip *upper = &s->strips.items[s->strips.count - 1];

    front_node copy = s->nodes.items[lower->latest];
    upper->bottom = add_node(s, copy);
    upper->top = copy.up == GW_NONE ? upper->bottom : lower->top;
    if (copy.up != GW_NONE) {
        s->nodes.items[copy.up].down = upper->bottom;
    }
    lower->top = lower->latest;

    int diagonal = 3 * s->most_triangles + s->waiting.count;
    GW_PUSH(s->scratch, s->waiting, GW_NONE);
    join_at_top(s, lower, c, diagonal);
    join_at_bottom(s, upper, c, diagonal);
    set_upper_edge(s, upper, lower->upper_edge);
    set_lower_edge(s, upper, c);
    set_upper_edge(s, lower, s->corners[c].previous);
}

static void merge_strips(sweeper *s, int c)
{
    strip *upper = reach_along_lower_edge(s, c);
    strip *lower = reach_along_upper_edge(s, c);
    require_valid(s, lower != upper);
    front_node *joint = &s->nodes.items[lower->top];
    joint->up = s->nodes.items[upper->bottom].up;
    joint->behind = s->nodes.items[upper->bottom].behind;
    s->nodes.items[joint->up].down = lower->top;
    lower->top = upper->top;
    set_upper_edge(s, lower, upper->upper_edge);
    retire(s, upper);
}

static void end_strip(sweeper *s, int c)
{
    strip *band = reach_along_lower_edge(s, c);
    front_node last = s->nodes.items[band->bottom];
    require_valid(s, band->upper_edge == c && last.up == band->top && last.behind >= 0);
    s->mesh.twin[last.behind] = outside_of(s, c);
    retire(s, band);
}

static void visit(sweeper *s, int c)
{
    bool from_behind = is_before(s, s->corners[c].previous, c);
    bool going_back = is_before(s, s->corners[c].next, c);
    if (from_behind && !going_back) {
        set_lower_edge(s, reach_along_lower_edge(s, c), c);
    } else if (going_back && !from_behind) {
        set_upper_edge(s, reach_along_upper_edge(s, c), s->corners[c].previous);
    } else if (from_behind) {
        (is_convex(s, c) ? end_strip : merge_strips)(s, c);
    } else {
        (is_convex(s, c) ? start_strip : split_strip)(s, c);
    }
}

gw_triangulation gw_triangulate_face(gw_arena *arena, const gw_area *area, const gw_face *face)
{
    gw_span span = gw_face_points(area, face);
    sweeper s = {.scratch = gw_arena_open(arena), .points = area->points.items + span.first};
    s.most_triangles = span.count + 2 * face->rings.count;
    s.mesh.points = s.points;
    s.mesh.origin = GW_ALLOC(arena, int, 3 * s.most_triangles);
    s.mesh.twin = GW_ALLOC(arena, int, 3 * s.most_triangles);
    s.line = gw_make_sweep_line(s.scratch);
    GW_RESERVE(s.scratch, s.nodes, span.count + span.count / 2);

    const gw_keyed *order =
        prepare_corners(&s, area->rings.items + face->rings.first, face->rings.count, span.count);
    for (int i = 0; i < span.count; i++) {
        visit(&s, order[i].index);
    }
    require_valid(&s, s.line.root == GW_SWEEP_END);
    gw_arena_close(s.scratch);
    gw_make_delaunay(arena, &s.mesh);
    if (s.mesh.triangle_count > CACHED_TRIANGLES) {
        gw_renumber_triangles(arena, &s.mesh);
    }
    return s.mesh;
}

gw_triangles gw_triangulate_region(gw_arena *arena, const gw_region *region, gw_grid grid)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_area area = gw_area_of_regions(scratch, (gw_regions){region, 1}, grid);
    gw_triangulation mesh = gw_triangulate_face(scratch, &area, area.faces.items);
    const int *indices = GW_COPY(arena, int, mesh.origin, 3 * mesh.triangle_count);
    gw_arena_close(scratch);
    return (gw_triangles){indices, mesh.triangle_count};
}
