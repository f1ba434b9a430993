// Edges are cut at the grid's lines, so that each part lies in one cell and no ray meets it twice.
// The cells that a ray passes in one column are neighbours in memory, and their edges are one run:
// empty cells cost nothing. A crossing changes the winding number for all the rest of the way, so
// crossings need no sorting.
#include "mesh/rock.h"

#include "base/cpu.h"
#include "base/sort.h"
#include "math/random.h"
#include "math/trig.h"

#include <assert.h>

// How far rock that meets the canvas's sides or bottom is taken to go on, in metres.
#define BEYOND_CANVAS 16.0

// The grid has about this many cells for each edge, and cuts the average edge no more often.
#define CELLS_PER_EDGE 8.0

// Outwards from each of those borders that a point of the level lies on.
static gw_vec2 outwards(const gw_level *level, gw_vec2 point)
{
    gw_bounds canvas = level->bounds;
    return (gw_vec2){(point.x == canvas.max.x) - (point.x == canvas.min.x),
                     -(point.y == canvas.max.y)};
}

static void add_ring(gw_arena *arena, gw_rock_edges *edges, const gw_level *level, gw_ring ring)
{
    double scale = 1 / level->pixels_per_meter;
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 a = ring.points[i];
        gw_vec2 b = ring.points[gw_after(i, ring.count)];
        gw_vec2 from = {a.x * scale, -a.y * scale};
        gw_vec2 to = {b.x * scale, -b.y * scale};
        gw_vec2 out_a = outwards(level, a);
        gw_vec2 out_b = outwards(level, b);
        if (out_a.x * out_b.x > 0 || out_a.y * out_b.y > 0) {
            gw_vec2 far_from = gw_mul_add(from, BEYOND_CANVAS, out_a);
            gw_vec2 far_to = gw_mul_add(to, BEYOND_CANVAS, out_b);
            GW_PUSH(arena, *edges, (gw_rock_edge){from, far_from});
            GW_PUSH(arena, *edges, (gw_rock_edge){far_to, to});
            from = far_from;
            to = far_to;
        }
        GW_PUSH(arena, *edges, (gw_rock_edge){from, to});
    }
}

static uint64_t hash_point(gw_vec2 point)
{
    return gw_mix_bits(gw_mix_bits(gw_key_of_double(point.x)) ^ gw_key_of_double(point.y));
}

// Where two materials meet, each has the same edge, the other way round. A ray gains nothing by
// crossing both, so they are left out.
static gw_rock_edges without_seams(gw_arena *arena, gw_arena *scratch, gw_rock_edges edges)
{
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, edges.count);
    for (int i = 0; i < edges.count; i++) {
        order[i] = (gw_keyed){hash_point(edges.items[i].from) + hash_point(edges.items[i].to), i};
    }
    gw_sort_keyed(scratch, order, edges.count);
    gw_rock_edges kept = {0};
    for (int i = 0; i < edges.count; i++) {
        gw_rock_edge edge = edges.items[order[i].index];
        if (kept.count > 0 && gw_same_vec2(edge.from, kept.items[kept.count - 1].to) &&
            gw_same_vec2(edge.to, kept.items[kept.count - 1].from)) {
            kept.count--;
        } else {
            GW_PUSH(arena, kept, edge);
        }
    }
    return kept;
}

gw_rock_edges gw_outline_rock(gw_arena *arena, const gw_level *level)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_rock_edges edges = {0};
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int r = 0; body->type == GW_BODY_STATIC && !body->sensor && r < body->region_count;
             r++) {
            for (int i = 0; i < body->regions[r].ring_count; i++) {
                add_ring(scratch, &edges, level, body->regions[r].rings[i]);
            }
        }
    }
    edges = without_seams(arena, scratch, edges);
    gw_arena_close(scratch);
    return edges;
}

static gw_rock choose_grid(gw_rock_edges outlines)
{
    if (outlines.count == 0) {
        return (gw_rock){.scale = 1, .columns = 1, .rows = 1};
    }
    gw_bounds bounds = GW_NO_BOUNDS;
    double length = 0;
    for (int i = 0; i < outlines.count; i++) {
        bounds = gw_bounds_include(bounds, outlines.items[i].from);
        length += gw_distance(outlines.items[i].from, outlines.items[i].to);
    }
    gw_vec2 size = gw_sub(bounds.max, bounds.min);
    double cells = CELLS_PER_EDGE * outlines.count;
    double side = gw_most(sqrt(size.x * size.y / cells), (length + size.x + size.y) / cells);
    // The odd margin keeps the cells' centres off the round coordinates on which outlines lie.
    return (gw_rock){.origin = gw_mul_add(bounds.min, -side, (gw_vec2){1.318309886, 1.271828183}),
                     .scale = 1 / side,
                     .columns = (int)(size.x / side) + 4,
                     .rows = (int)(size.y / side) + 4};
}

static gw_vec2 in_cells(const gw_rock *rock, gw_vec2 point)
{
    return gw_mul(gw_sub(point, rock->origin), rock->scale);
}

static int column_at(const gw_rock *rock, double x)
{
    return (int)gw_clamp(x, 0, rock->columns - 1);
}

static int row_at(const gw_rock *rock, double y)
{
    return (int)gw_clamp(y, 0, rock->rows - 1);
}

static int cell_of(const gw_rock *rock, gw_rock_edge part)
{
    gw_vec2 middle = gw_lerp(part.from, part.to, 0.5);
    return column_at(rock, middle.x) * rock->rows + row_at(rock, middle.y);
}

// Finds a whole number that lies strictly between two numbers, near their middle.
static bool find_line(double a, double b, double *line)
{
    *line = floor((a + b) / 2 + 0.5);
    return gw_least(a, b) < *line && *line < gw_most(a, b);
}

static void cut_edge(gw_arena *arena, gw_rock_edges *parts, gw_vec2 from, gw_vec2 to)
{
    gw_bounds box = gw_bounds_of_segment(from, to);
    gw_vec2 way = gw_sub(to, from);
    gw_vec2 cut;
    if (find_line(from.x, to.x, &cut.x)) {
        cut.y = gw_clamp(from.y + (cut.x - from.x) / way.x * way.y, box.min.y, box.max.y);
    } else if (find_line(from.y, to.y, &cut.y)) {
        cut.x = gw_clamp(from.x + (cut.y - from.y) / way.y * way.x, box.min.x, box.max.x);
    } else {
        GW_PUSH(arena, *parts, (gw_rock_edge){from, to});
        return;
    }
    cut_edge(arena, parts, from, cut);
    cut_edge(arena, parts, cut, to);
}

// A counting sort.
static void sort_into_cells(gw_arena *arena, gw_rock *rock, gw_rock_edges parts)
{
    int cell_count = rock->columns * rock->rows;
    rock->first_edges = GW_ZEROED(arena, int, cell_count + 1);
    rock->edges = GW_ALLOC(arena, gw_rock_edge, parts.count + 1);
    for (int i = 0; i < parts.count; i++) {
        rock->first_edges[cell_of(rock, parts.items[i])]++;
    }
    for (int cell = 0; cell < cell_count; cell++) {
        rock->first_edges[cell + 1] += rock->first_edges[cell];
    }
    for (int i = 0; i < parts.count; i++) {
        rock->edges[--rock->first_edges[cell_of(rock, parts.items[i])]] = parts.items[i];
    }
}

// Goes up the middle of each column.
static void wind_centres(gw_arena *arena, gw_rock *rock)
{
    int cell_count = rock->columns * rock->rows;
    int *windings = GW_ZEROED(arena, int, cell_count);
    for (int i = 0; i < rock->first_edges[cell_count]; i++) {
        gw_rock_edge edge = rock->edges[i];
        int column = cell_of(rock, edge) / rock->rows;
        double x = column + 0.5;
        int change = (edge.to.x < x) - (edge.from.x < x);
        if (change != 0) {
            double y = gw_lerp(edge.from, edge.to, (x - edge.from.x) / (edge.to.x - edge.from.x)).y;
            windings[column * rock->rows + row_at(rock, y + 0.5)] += change;
        }
    }
    for (int cell = 1; cell < cell_count; cell++) {
        windings[cell] += windings[cell - 1];
        assert(cell % rock->rows > 0 || windings[cell] == 0); // outlines are closed
    }
    rock->centre_windings = windings;
}

gw_rock gw_make_rock(gw_arena *arena, gw_rock_edges outlines)
{
    gw_rock rock = choose_grid(outlines);
    gw_arena *scratch = gw_arena_open(arena);
    gw_rock_edges parts = {0};
    for (int i = 0; i < outlines.count; i++) {
        gw_rock_edge edge = outlines.items[i];
        cut_edge(scratch, &parts, in_cells(&rock, edge.from), in_cells(&rock, edge.to));
    }
    sort_into_cells(arena, &rock, parts);
    gw_arena_close(scratch);
    wind_centres(arena, &rock);
    return rock;
}

typedef struct edge_run {
    const gw_rock_edge *first, *end;
} edge_run;

static inline edge_run edges_in(const gw_rock *rock, int column, int row, int other_row)
{
    const int *firsts = rock->first_edges + column * rock->rows;
    return (edge_run){rock->edges + firsts[gw_min(row, other_row)],
                      rock->edges + firsts[gw_max(row, other_row) + 1]};
}

typedef struct ray {
    gw_vec2 from, way;
    int winding;  // after the crossings so far
    double share; // of the whole way that is in rock, if there are no more crossings
} ray;

static inline void cross_edges(ray *r, edge_run run)
{
    for (const gw_rock_edge *edge = run.first; edge < run.end; edge++) {
        gw_vec2 a = gw_sub(edge->from, r->from);
        gw_vec2 b = gw_sub(edge->to, r->from);
        double a_side = gw_cross(r->way, a);
        double b_side = gw_cross(r->way, b);
        int change = (b_side > 0) - (a_side > 0);
        if (change != 0) {
            double along = gw_cross(a, b) / (b_side - a_side);
            change = along >= 0 && along <= 1 ? change : 0;
            r->winding += change;
            r->share += change * (1 - along);
        }
    }
}

gw_ray_origin gw_locate_in_rock(const gw_rock *rock, gw_vec2 point)
{
    gw_vec2 at = in_cells(rock, point);
    int column = column_at(rock, at.x);
    int row = row_at(rock, at.y);
    gw_vec2 centre = {column + 0.5, row + 0.5};
    ray r = {centre, gw_sub(at, centre), rock->centre_windings[column * rock->rows + row], 0};
    cross_edges(&r, edges_in(rock, column, row, row));
    return (gw_ray_origin){at, r.winding};
}

double gw_rock_along(const gw_rock *rock, gw_ray_origin from, gw_vec2 way, double enough)
{
    ray r = {from.at, gw_mul(way, rock->scale), from.winding, from.winding};
    int column = column_at(rock, r.from.x);
    int row = row_at(rock, r.from.y);
    int last_column = column_at(rock, r.from.x + r.way.x);
    int last_row = row_at(rock, r.from.y + r.way.y);
    int step = r.way.x > 0 ? 1 : -1;
    double per_column = column == last_column ? 0 : 1 / r.way.x;
    for (; column != last_column; column += step) {
        double along = (column + (step > 0) - r.from.x) * per_column; // where it leaves the column
        int next_row = row_at(rock, r.from.y + along * r.way.y);
        cross_edges(&r, edges_in(rock, column, row, next_row));
        row = next_row;
        if (r.share - r.winding * (1 - along) >= enough) {
            return enough;
        }
        if (row == rock->rows - 1 && r.way.y >= 0) {
            break; // it has left the grid by the top
        }
    }
    if (column == last_column) {
        cross_edges(&r, edges_in(rock, column, row, last_row));
    }
    return gw_clamp(r.share, 0, enough);
}

gw_fan gw_make_fan(double reach)
{
    gw_fan fan = {.reach = reach};
    for (int i = 0; i < GW_FAN_LINES; i++) {
        gw_vec2 direction = gw_direction_degrees((i + 0.5) * 360 / GW_FAN_RAYS);
        fan.x[i] = (float)direction.x;
        fan.y[i] = (float)direction.y;
    }
    return fan;
}

// cross_edges for one edge and every line of a fan at once, with no branch, so that the compiler
// can use vectors. The ends are measured from the fan's centre, in units of its reach.
static GW_INLINE void cross_fan(const gw_fan *fan, gw_vec2 a, gw_vec2 b, float *restrict shares)
{
    float area = (float)gw_cross(a, b);
    GW_VECTOR_LOOP
    for (int i = 0; i < GW_FAN_LINES; i++) {
        float a_side = fan->x[i] * (float)a.y - fan->y[i] * (float)a.x;
        float b_side = fan->x[i] * (float)b.y - fan->y[i] * (float)b.x;
        float change = (b_side > 0 ? 1.0F : 0.0F) - (a_side > 0 ? 1.0F : 0.0F);
        float along = area / (b_side - a_side);
        float rest = 1 - fabsf(along);
        float gain = change * (rest > 0 ? rest : 0); // 0 too if `along` is not a number
        float ahead = along >= 0 ? gain : 0;
        shares[i] += ahead;
        shares[i + GW_FAN_LINES] += ahead - gain;
    }
}

static GW_INLINE void cast_fan(const gw_rock *rock, gw_ray_origin from, const gw_fan *fan,
                               float *shares)
{
    float sums[GW_FAN_RAYS] = {0};
    double reach = fan->reach * rock->scale;
    double shrink = 1 / reach;
    int last_column = column_at(rock, from.at.x + reach);
    for (int column = column_at(rock, from.at.x - reach); column <= last_column; column++) {
        double aside = gw_most(fabs(column + 0.5 - from.at.x) - 0.5, 0);
        double half_chord = sqrt(gw_most(reach * reach - aside * aside, 0));
        edge_run run = edges_in(rock, column, row_at(rock, from.at.y - half_chord),
                                row_at(rock, from.at.y + half_chord));
        for (const gw_rock_edge *edge = run.first; edge < run.end; edge++) {
            cross_fan(fan, gw_mul(gw_sub(edge->from, from.at), shrink),
                      gw_mul(gw_sub(edge->to, from.at), shrink), sums);
        }
    }
    for (int i = 0; i < GW_FAN_RAYS; i++) {
        float share = sums[i] + (float)from.winding;
        share = share > 0 ? share : 0;
        shares[i] = share < 1 ? share : 1;
    }
}

GW_AVX2 static void avx2_cast_fan(const gw_rock *rock, gw_ray_origin from, const gw_fan *fan,
                                  float *shares)
{
    cast_fan(rock, from, fan, shares);
}

void gw_rock_around(const gw_rock *rock, gw_ray_origin from, const gw_fan *fan,
                    float shares[GW_FAN_RAYS])
{
    if (gw_cpu_has_avx2()) {
        avx2_cast_fan(rock, from, fan, shares);
    } else {
        cast_fan(rock, from, fan, shares);
    }
}
