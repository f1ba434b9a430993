// Traces the borders between cells by following the links of corners.c, and groups them into faces.
//
// Each border is walked once, from the first of its corners in reading order, and gives two
// half-edges. The forward one has the cell at that corner on its left. A ring that starts with a
// forward half-edge is therefore an outer ring, and any other is a hole.
#include "geometry/raster/trace.h"

#include "geometry/borders.h"
#include "geometry/raster/stairs.h"
#include "geometry/reshape/simplify.h"
#include "geometry/rings.h"

#include <assert.h>

// Half-edges 2i and 2i + 1 run forwards and backwards along line i.
typedef struct half_edge {
    int material;
    int end; // the arm by which it reaches a junction, as in a corner's link; or 0 if it is a loop
} half_edge;

typedef struct tracer {
    gw_arena *scratch;
    gw_cells cells;
    gw_corners corners;
    int *owners; // for each edge along a row, the half-edge that goes its way; or GW_NONE
    gw_borders borders;
    GW_ARRAY(half_edge) half_edges;
    gw_int_array starts; // for each line, its first corner
} tracer;

static uint8_t value_at(const gw_cells *cells, int x, int y)
{
    bool is_inside = x >= 0 && x < cells->width && y >= 0 && y < cells->height;
    return is_inside ? cells->values[(size_t)y * (size_t)cells->width + (size_t)x] : 0;
}

// Appends the points that follow a corner along a half-edge. Returns the link that ends them: a
// junction's, or `start`.
static int follow(tracer *t, int corner, int start, int half_edge_index)
{
    const int *links = t->corners.links;
    const gw_point *corners = t->corners.points;
    int *owners = t->owners;
    gw_point *to = t->borders.points.items + t->borders.points.count;
    int link = links[corner];
    for (; link >= 0 && link != start; link = links[link ^ 1]) {
        assert(owners[link >> 1] == GW_NONE); // no edge is walked twice
        owners[link >> 1] = half_edge_index ^ (link & 1);
        *to++ = corners[link];
        *to++ = corners[link ^ 1];
    }
    t->borders.points.count = (int)(to - t->borders.points.items);
    return link;
}

static void reverse_from(gw_point_array *points, int first)
{
    for (int i = first, j = points->count - 1; i < j; i++, j--) {
        gw_point swapped = points->items[i];
        points->items[i] = points->items[j];
        points->items[j] = swapped;
    }
}

static void add_line(tracer *t, gw_arena *arena, int start)
{
    gw_point_array *points = &t->borders.points;
    int first = points->count;
    int forward = t->half_edges.count;
    gw_point at = t->corners.points[start];
    gw_point next = t->corners.points[start + 1];
    int along_row = next.x > at.x;
    const int *materials = t->cells.materials;
    half_edge ahead = {materials[value_at(&t->cells, at.x, at.y)], 0};
    half_edge behind = {materials[value_at(&t->cells, at.x - !along_row, at.y - along_row)], 0};

    t->owners[start / 2] = forward;
    points->items[points->count++] = at;
    points->items[points->count++] = next;
    int end = follow(t, start + 1, start, forward);
    if (end == start) {
        points->items[points->count++] = at;
    } else {
        reverse_from(points, first);
        ahead.end = end;
        behind.end = follow(t, start, GW_NONE, forward + 1);
        reverse_from(points, first);
        // An edge of no length, at either end, has repeated a point.
        first += gw_same_point(points->items[first], points->items[first + 1]);
        points->count -=
            gw_same_point(points->items[points->count - 1], points->items[points->count - 2]);
    }
    assert(points->count <= points->capacity && ahead.material != behind.material);
    GW_PUSH(arena, t->borders.lines, (gw_span){first, points->count - first});
    GW_PUSH(arena, t->borders.is_loop, end == start);
    GW_PUSH(t->scratch, t->starts, start);
    GW_PUSH(t->scratch, t->half_edges, ahead);
    GW_PUSH(t->scratch, t->half_edges, behind);
}

// The vertices are the junctions, and then one for each line, of which only loops make use.
static gw_half_edge *link_half_edges(const tracer *t)
{
    const half_edge *half_edges = t->half_edges.items;
    int junction_count = t->corners.junction_count;
    int *leaving = gw_filled_ints(t->scratch, GW_ARM_COUNT * junction_count, GW_NONE);
    for (int h = 0; h < t->half_edges.count; h++) {
        if (half_edges[h].end != 0) {
            leaving[~half_edges[h].end] = h ^ 1;
        }
    }
    gw_half_edge *linked = GW_ALLOC(t->scratch, gw_half_edge, t->half_edges.count);
    for (int h = 0; h < t->half_edges.count; h++) {
        linked[h] = (gw_half_edge){junction_count + h / 2, h};
        if (half_edges[h].end != 0) {
            int arm = ~half_edges[h].end % GW_ARM_COUNT;
            const int *arms = leaving + ~half_edges[h].end - arm;
            do {
                arm = gw_before(arm, GW_ARM_COUNT);
            } while (arms[arm] == GW_NONE);
            linked[h] = (gw_half_edge){~half_edges[h ^ 1].end / GW_ARM_COUNT, arms[arm]};
        }
        linked[h].next = half_edges[h].material == GW_EMPTY ? GW_NONE : linked[h].next;
    }
    return linked;
}

// The last edge in reading order that starts at the point, or before it.
static int edge_at(const gw_corners *corners, gw_point point)
{
    int low = 0;
    for (int high = corners->count / 2; high - low > 1;) {
        int middle = low + (high - low) / 2;
        gw_point start = corners->points[2 * middle];
        if (start.y < point.y || (start.y == point.y && start.x <= point.x)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// From a hole's first corner, goes back along the column to the next border.
static int find_enclosing(const void *context, int half_edge_index)
{
    const tracer *t = context;
    if (half_edge_index % 2 == 0) {
        return GW_NONE;
    }
    gw_point at = t->corners.points[t->starts.items[half_edge_index / 2]];
    uint8_t value = value_at(&t->cells, at.x, at.y - 1);
    while (value_at(&t->cells, at.x, at.y - 1) == value) {
        at.y--;
    }
    return t->owners[edge_at(&t->corners, at)];
}

static void add_faces(tracer *t, gw_arena *arena)
{
    gw_borders *borders = &t->borders;
    const half_edge *half_edges = t->half_edges.items;
    gw_rings found =
        gw_gather_rings(t->scratch, link_half_edges(t), t->half_edges.count,
                        t->corners.junction_count + borders->lines.count, find_enclosing, t);
    for (int r = 0; r < found.rings.count; r++) {
        gw_span ring = found.rings.items[r];
        GW_PUSH(arena, borders->rings, (gw_span){borders->uses.count, ring.count});
        for (int i = 0; i < ring.count; i++) {
            int h = found.half_edges[ring.first + i];
            GW_PUSH(arena, borders->uses,
                    (gw_border_use){h / 2, h % 2, half_edges[h ^ 1].material});
        }
    }
    for (int f = 0; f < found.faces.count; f++) {
        gw_span rings = found.faces.items[f];
        int first = found.half_edges[found.rings.items[rings.first].first];
        GW_PUSH(arena, borders->faces, (gw_face){half_edges[first].material, rings});
    }
}

static gw_borders trace_borders(gw_arena *arena, gw_cells cells)
{
    tracer t = {.scratch = gw_arena_open(arena), .cells = cells};
    t.corners = gw_find_corners(t.scratch, cells);
    t.owners = gw_filled_ints(t.scratch, t.corners.count / 2, GW_NONE);
    // A loop has four corners at least, and repeats its first.
    t.borders.points.capacity = t.corners.count + t.corners.count / 4;
    t.borders.points.items = GW_ALLOC(arena, gw_point, t.borders.points.capacity);
    for (int edge = 0; edge < t.corners.count / 2; edge++) {
        if (t.owners[edge] == GW_NONE) {
            add_line(&t, arena, 2 * edge);
        }
    }
    if (t.half_edges.count > 0) {
        add_faces(&t, arena);
    }
    gw_arena_close(t.scratch);
    return t.borders;
}

static void place(gw_point_array points, gw_transform placing, gw_grid grid)
{
    for (int i = 0; i < points.count; i++) {
        points.items[i] = gw_snap(grid, gw_transform_point(placing, gw_as_vector(points.items[i])));
    }
}

gw_area gw_trace_cells(gw_arena *arena, gw_cells cells, gw_transform placing, gw_grid grid,
                       double tolerance)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_borders borders = trace_borders(scratch, cells);
    double pixel = gw_length(placing.x);
    // Rounding must not close the gap that smoothing leaves between two outlines.
    bool is_smooth =
        tolerance >= GW_LEAST_SMOOTHING * pixel && pixel * (1 - GW_MOST_SMOOTHING) >= 2 * grid.step;
    if (is_smooth) {
        double smoothing = gw_least(tolerance / pixel, GW_MOST_SMOOTHING);
        const bool *is_square = gw_smooth_stairs(scratch, &borders, smoothing);
        place(borders.points, gw_compose(placing, gw_scaling(0.5, 0.5)), grid);
        double rest = (tolerance - smoothing * pixel) * grid.scale;
        if (rest >= 1) {
            gw_simplify_borders(scratch, &borders, rest, is_square);
        }
    }
    gw_area area = gw_area_along_borders(arena, &borders);
    if (!is_smooth) {
        place(area.points, placing, grid);
    }
    gw_arena_close(scratch);
    return area;
}
