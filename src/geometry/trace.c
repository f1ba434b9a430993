// Reading the rows in turn is a sweep, if the picture is given a quarter turn so that rows stand
// upright. Comparing each row's runs with the last one's yields the edges of an arrangement in the
// very order, and with the very `below`, that the overlay would have found.
#include "geometry/trace.h"

#include "base/bits.h"
#include "geometry/faces.h"

// Where a row changes material, and the edge that runs across the row there.
typedef struct change {
    int x;
    int material; // from x on
    int edge;
} change;

typedef struct tracer {
    gw_arena *scratch;
    gw_point_array vertices; // turned: (height - y, x)
    GW_ARRAY(gw_edge) edges;
    GW_ARRAY(gw_sides) sides;
} tracer;

// The first cell from x on that differs from the one before it, or the row's end.
static int end_of_run(const uint8_t *row, int x, int width)
{
    uint8_t value = row[x - 1];
    for (; x + 16 <= width; x += 16) {
        uint64_t low = gw_little_endian_word(row + x) ^ value * UINT64_C(0x0101010101010101);
        uint64_t high = gw_little_endian_word(row + x + 8) ^ value * UINT64_C(0x0101010101010101);
        if (low | high) {
            return x + 8 * !low + gw_lowest_bit(low ? low : high) / 8;
        }
    }
    while (x < width && row[x] == value) {
        x++;
    }
    return x;
}

// The list ends with a change that lies past every other. Rows outside the cells are empty.
static void find_changes(change *changes, gw_cells cells, int y)
{
    int material = GW_EMPTY;
    if (y >= 0) {
        const uint8_t *row = cells.values + (size_t)y * (size_t)cells.width;
        for (int x = 0; x < cells.width; x = end_of_run(row, x + 1, cells.width)) {
            if (cells.materials[row[x]] != material) {
                material = cells.materials[row[x]];
                *changes++ = (change){x, material, GW_NONE};
            }
        }
    }
    if (material != GW_EMPTY) {
        *changes++ = (change){cells.width, GW_EMPTY, GW_NONE};
    }
    *changes = (change){INT32_MAX, GW_EMPTY, GW_NONE};
}

static inline int start_edge(tracer *t, int below, gw_sides sides)
{
    t->edges.items[t->edges.count++] = (gw_edge){t->vertices.count - 1, GW_NONE, below, 0};
    t->sides.items[t->sides.count++] = sides;
    return t->edges.count - 1;
}

static void end_edge(tracer *t, int edge)
{
    if (edge != GW_NONE) {
        t->edges.items[edge].to = t->vertices.count - 1;
    }
}

// Walks the line between two rows. There is a vertex at every change that does not run straight on.
static void join_rows(tracer *t, int line, int width, const change *passed, change *coming)
{
    GW_RESERVE(t->scratch, t->vertices, width + 1);
    GW_RESERVE(t->scratch, t->edges, 2 * width + 2);
    GW_RESERVE(t->scratch, t->sides, 2 * width + 2);
    change behind = {0, GW_EMPTY, GW_NONE}; // the latest change in each row
    change ahead = behind;
    int along = GW_NONE; // the edge on the line itself
    for (int x; (x = gw_min(passed->x, coming->x)) != INT32_MAX;) {
        if (along == GW_NONE && passed->x == coming->x && passed->material == coming->material) {
            coming->edge = passed->edge;
            behind = *passed++;
            ahead = *coming++;
            continue;
        }
        t->vertices.items[t->vertices.count++] = (gw_point){line, x};
        end_edge(t, along);
        if (passed->x == x) {
            end_edge(t, passed->edge);
            behind = *passed++;
        }
        if (coming->x == x) {
            coming->edge = start_edge(t, ahead.edge, (gw_sides){ahead.material, coming->material});
            ahead = *coming++;
        }
        along = behind.material == ahead.material
                    ? GW_NONE
                    : start_edge(t, ahead.edge, (gw_sides){ahead.material, behind.material});
    }
}

gw_area gw_trace_cells(gw_arena *arena, gw_cells cells)
{
    tracer t = {.scratch = gw_arena_open(arena)};
    change *rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = GW_ALLOC(t.scratch, change, cells.width + 2);
    }
    find_changes(rows[1], cells, -1);
    for (int line = 0; line <= cells.height; line++) {
        find_changes(rows[line & 1], cells, cells.height - 1 - line);
        join_rows(&t, line, cells.width, rows[~line & 1], rows[line & 1]);
        gw_check_vertex_count(arena, t.vertices.count);
    }
    gw_arrangement graph = {t.vertices.items, t.vertices.count, t.edges.items, t.edges.count, NULL};
    gw_area area = gw_gather_faces(arena, &graph, t.sides.items);
    gw_arena_close(t.scratch);
    for (int i = 0; i < area.points.count; i++) {
        gw_point turned = area.points.items[i];
        area.points.items[i] = (gw_point){turned.y, cells.height - turned.x};
    }
    return area;
}
