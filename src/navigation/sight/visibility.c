// A visibility polygon is the lower envelope of the edges round the eye.
//
// As in a cube map, directions are measured along the four sides of a square about the eye, and
// nearness is the inverse of the depth towards that side. A straight edge stays straight in those
// two, so edges may cross as they like. Each sector of directions keeps its envelope in a list.
// Tiles are taken from the eye outwards, and skipped if every sector that they span ends nearer.
#include "math/trig.h"
#include "navigation/sight/occluders.h"
#include "terrain/query/surface.h"

enum {
    RIM_SIDES = 64,
    SECTORS_A_SIDE = 32,
    SECTORS = 4 * SECTORS_A_SIDE,
    FIRST_CAPACITY = 2048,
};

#define SECTOR_WIDTH (2.0 / SECTORS_A_SIDE)
#define TIE 0x1p-40 // of two edges that are this nearly as near, the first stays

// An edge as one side sees it. Directions run from -1 to 1.
typedef struct projection {
    double from, to;
    double first, last; // its nearness at those
} projection;

// Part of an envelope. It lasts until the next begins, or its sector ends.
typedef struct interval {
    double from;
    projection edge;
    int next; // or GW_NONE
} interval;

struct gw_viewer {
    const gw_occluders *occluders;
    gw_host host;
    interval *intervals; // sector i begins with interval i
    gw_vec2 *points;     // two for each, in the same allocation
    int count, capacity;
    int unused;               // the head of a list of intervals, or GW_NONE
    bool is_full;             // some edge was left out
    double furthest[SECTORS]; // the least nearness in each
    gw_vec2 rim[RIM_SIDES];   // of the unit circle
    gw_visibility result;
};

static void grow(gw_arena *arena, void *context)
{
    gw_viewer *v = context;
    size_t each = sizeof(interval) + 2 * sizeof(gw_vec2);
    if ((size_t)v->capacity > INT32_MAX / 4 / each) {
        gw_fail(arena, GW_OUT_OF_MEMORY, GW_NOWHERE, "too much is in view; use a shorter range");
    }
    int capacity = gw_max(4 * v->capacity, FIRST_CAPACITY);
    interval *memory = gw_heap_alloc(arena, (size_t)capacity * each);
    gw_heap_free(&v->host.allocator, v->intervals);
    v->intervals = memory;
    v->points = (gw_vec2 *)(memory + capacity);
    v->capacity = capacity;
}

static void release(void *resource)
{
    gw_viewer *v = resource;
    gw_heap_free(&v->host.allocator, v->intervals);
}

typedef struct make_call {
    const gw_occluders *occluders;
    gw_viewer *result;
} make_call;

static void make_viewer(gw_arena *arena, void *context)
{
    make_call *call = context;
    if (!call->occluders) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the occluders are NULL; check that they were made");
    }
    gw_viewer *v = gw_alloc_result(arena, sizeof *v);
    v->occluders = call->occluders;
    v->host = gw_lasting_host(arena);
    for (int i = 0; i < RIM_SIDES; i++) {
        v->rim[i] = gw_direction_degrees(360.0 * i / RIM_SIDES);
    }
    gw_arena_defer(arena, release, v);
    grow(arena, v);
    call->result = gw_publish_result(v);
}

gw_viewer *gw_make_viewer(const gw_occluders *occluders, gw_error *error)
{
    make_call call = {occluders, NULL};
    gw_run(occluders ? &occluders->tiles.host : NULL, error, make_viewer, &call);
    return call.result;
}

// The sides face +x, +y, -x and -y.
static const gw_vec2 forwards[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

// Its depth towards the side, and how far it lies along that.
static gw_vec2 seen_from(int side, gw_vec2 offset)
{
    return (gw_vec2){gw_dot(forwards[side], offset), gw_cross(forwards[side], offset)};
}

// Takes an edge that runs towards higher directions, given from the eye. Returns false if the side
// sees none of it. Two edges that share a vertex get the very same direction for it.
static bool project(int side, gw_vec2 from, gw_vec2 to, projection *p)
{
    gw_vec2 a = seen_from(side, from), b = seen_from(side, to);
    bool enters = a.x + a.y < 0, leaves = b.x - b.y < 0;
    if (enters ? b.x + b.y <= 0 : a.x - a.y <= 0) {
        return false;
    }
    gw_vec2 along = gw_sub(b, a);
    double area = gw_cross(a, b);
    p->from = enters ? -1 : a.y / a.x;
    p->to = leaves ? 1 : b.y / b.x;
    p->first = enters ? (along.y + along.x) / area : 1 / a.x;
    p->last = leaves ? (along.y - along.x) / area : 1 / b.x;
    return p->from < p->to && p->first > 0 && p->last > 0;
}

static double nearness(const projection *p, double direction)
{
    double share = (direction - p->from) / (p->to - p->from);
    return p->first * (1 - share) + p->last * share;
}

static bool is_same_edge(const projection *a, const projection *b)
{
    return a->from == b->from && a->to == b->to && a->first == b->first && a->last == b->last;
}

static double start_of_sector(int sector)
{
    return sector % SECTORS_A_SIDE * SECTOR_WIDTH - 1;
}

static int sector_at(int side, double direction)
{
    return side * SECTORS_A_SIDE +
           gw_min((int)((direction + 1) / SECTOR_WIDTH), SECTORS_A_SIDE - 1);
}

static double end_of(const gw_viewer *v, const interval *in, int sector)
{
    return in->next == GW_NONE ? start_of_sector(sector) + SECTOR_WIDTH
                               : v->intervals[in->next].from;
}

// Cuts an interval in two, and returns the second.
static interval *split(gw_viewer *v, interval *in, double direction)
{
    int index = v->unused;
    if (index == GW_NONE) {
        index = v->count++;
    } else {
        v->unused = v->intervals[index].next;
    }
    v->intervals[index] = (interval){direction, in->edge, in->next};
    in->next = index;
    return &v->intervals[index];
}

// Lets the edge replace as much of an interval as it hides. Returns the last of the parts.
static interval *contest(gw_viewer *v, interval *in, double end, const projection *edge)
{
    double from = gw_most(in->from, edge->from), to = gw_least(end, edge->to);
    if (from >= to) {
        return in;
    }
    double old_first = nearness(&in->edge, from), old_last = nearness(&in->edge, to);
    double first = nearness(edge, from) - old_first, last = nearness(edge, to) - old_last;
    if (first <= TIE * old_first && last <= TIE * old_last) {
        return in;
    }
    double meeting = first == last ? from : from + (to - from) * first / (first - last);
    from = first < -TIE * old_first ? gw_clamp(meeting, from, to) : from;
    to = last < -TIE * old_last ? gw_clamp(meeting, from, to) : to;
    v->is_full |= v->count + 2 > v->capacity;
    if (from >= to || v->is_full) {
        return in;
    }
    interval *won = from > in->from ? split(v, in, from) : in;
    interval *rest = to < end ? split(v, won, to) : won;
    won->edge = *edge;
    return rest;
}

// Joins neighbours that show the same edge, and notes how far the sector reaches.
static void tidy(gw_viewer *v, int sector)
{
    double furthest = INFINITY;
    for (int i = sector; i != GW_NONE; i = v->intervals[i].next) {
        interval *in = &v->intervals[i];
        while (in->next != GW_NONE && is_same_edge(&in->edge, &v->intervals[in->next].edge)) {
            int gone = in->next;
            in->next = v->intervals[gone].next;
            v->intervals[gone].next = v->unused;
            v->unused = gone;
        }
        furthest = gw_least(furthest, gw_least(nearness(&in->edge, in->from),
                                               nearness(&in->edge, end_of(v, in, sector))));
    }
    v->furthest[sector] = furthest;
}

// The first and the last sector that a projection meets. The first errs towards being too early.
static gw_span sectors_of(int side, const projection *p)
{
    int first = sector_at(side, gw_most(p->from - 0x1p-50, -1));
    return (gw_span){first, sector_at(side, p->to) - first + 1};
}

static void add_edge(gw_viewer *v, gw_vec2 from, gw_vec2 to)
{
    projection edge;
    for (int side = 0; side < 4; side++) {
        gw_span sectors = project(side, from, to, &edge) ? sectors_of(side, &edge) : (gw_span){0};
        for (int sector = sectors.first; sector < sectors.first + sectors.count; sector++) {
            if (gw_most(edge.first, edge.last) > v->furthest[sector]) {
                for (int i = sector; i != GW_NONE;) {
                    interval *in = &v->intervals[i];
                    i = contest(v, in, end_of(v, in, sector), &edge)->next;
                }
                tidy(v, sector);
            }
        }
    }
}

// Whether some of an edge, which faces the eye, may be nearer than all that is there.
static bool may_show(const gw_viewer *v, gw_vec2 from, gw_vec2 to)
{
    projection edge;
    for (int side = 0; side < 4; side++) {
        gw_span sectors = project(side, from, to, &edge) ? sectors_of(side, &edge) : (gw_span){0};
        for (int sector = sectors.first; sector < sectors.first + sectors.count; sector++) {
            if (gw_most(edge.first, edge.last) >= v->furthest[sector]) {
                return true;
            }
        }
    }
    return false;
}

// Returns false if all of the square is hidden.
static bool add_tile(gw_viewer *v, gw_cell cell, bool is_near)
{
    gw_vec2 eye = v->result.eye, corners[4];
    gw_transform_corners(gw_translation(gw_mul(eye, -1)),
                         gw_tile_square(&v->occluders->tiles, cell), corners);
    bool shows = is_near;
    for (int i = 0; i < 4 && !shows; i++) {
        gw_vec2 a = corners[i], b = corners[gw_after(i, 4)];
        shows = gw_cross(b, a) > 0 && may_show(v, b, a);
    }
    const gw_occluder_tile *tile = shows ? gw_tile_in(&v->occluders->tiles, cell) : NULL;
    for (int i = 0; tile && i < tile->edge_count; i++) {
        gw_vec2 a = gw_sub(tile->edges[i].a, eye), b = gw_sub(tile->edges[i].b, eye);
        double area = gw_cross(a, b);
        if (area < 0) {
            add_edge(v, b, a);
        } else if (area > 0 && tile->edges[i].is_line) {
            add_edge(v, a, b);
        }
    }
    return shows;
}

// Adds the tiles in range that lie so many columns or rows from the centre.
static bool add_ring(gw_viewer *v, gw_cell_range range, gw_cell center, int ring)
{
    bool shows = false;
    int left = center.column - ring, right = center.column + ring;
    int last_row = gw_min(center.row + ring, range.high.row);
    for (int row = gw_max(center.row - ring, range.low.row); row <= last_row; row++) {
        bool is_whole = row == center.row - ring || row == center.row + ring;
        int first = is_whole ? gw_max(left, range.low.column) : left;
        int last = is_whole ? gw_min(right, range.high.column) : right;
        for (int column = first; column <= last; column += is_whole ? 1 : 2 * ring) {
            if (column >= range.low.column && column <= range.high.column) {
                shows |= add_tile(v, (gw_cell){column, row}, ring <= 1);
            }
        }
    }
    return shows;
}

static void find_envelope(gw_viewer *v, double range)
{
    for (int sector = 0; sector < SECTORS; sector++) {
        v->intervals[sector] = (interval){start_of_sector(sector), {-1, 1, 0, 0}, GW_NONE};
        v->furthest[sector] = 0;
    }
    v->count = SECTORS;
    v->unused = GW_NONE;
    v->is_full = false;
    for (int i = 0; i < RIM_SIDES; i++) {
        add_edge(v, gw_mul(v->rim[i], range), gw_mul(v->rim[gw_after(i, RIM_SIDES)], range));
    }
    const gw_live_tiles *tiles = &v->occluders->tiles;
    gw_bounds eye = {v->result.eye, v->result.eye};
    gw_cell_range within = gw_tiles_within(tiles, gw_bounds_grow(eye, range));
    gw_cell center = gw_cells_holding(tiles->size, eye).low;
    int first =
        gw_max(gw_max(within.low.column - center.column, center.column - within.high.column),
               gw_max(within.low.row - center.row, center.row - within.high.row));
    // From among the tiles, a ring that is all hidden hides those beyond it.
    int last = gw_max(gw_max(within.high.column - center.column, center.column - within.low.column),
                      gw_max(within.high.row - center.row, center.row - within.low.row));
    for (int ring = gw_max(first, 0); ring <= last && !v->is_full; ring++) {
        if (!add_ring(v, within, center, ring) && first <= 0) {
            return;
        }
    }
}

static void add_point(gw_viewer *v, int side, const projection *edge, double direction)
{
    gw_vec2 way = gw_mul_add(forwards[side], direction, gw_perp(forwards[side]));
    gw_vec2 point = gw_mul_add(v->result.eye, 1 / nearness(edge, direction), way);
    int count = v->result.point_count;
    if (count > 0 && gw_distance(point, v->points[count - 1]) <= 0x1p-20) {
        return;
    }
    if (count > 1 &&
        gw_distance_to_segment(v->points[count - 1], v->points[count - 2], point) <= 0x1p-24) {
        count--;
    }
    v->points[count] = point;
    v->result.point_count = count + 1;
}

static void trace_envelope(gw_viewer *v)
{
    for (int side = 0; side < 4; side++) {
        const projection *edge = NULL;
        for (int sector = side * SECTORS_A_SIDE; sector < (side + 1) * SECTORS_A_SIDE; sector++) {
            for (int i = sector; i != GW_NONE; i = v->intervals[i].next) {
                const interval *in = &v->intervals[i];
                if (edge && is_same_edge(edge, &in->edge)) {
                    continue;
                }
                if (edge) {
                    add_point(v, side, edge, in->from);
                }
                edge = &in->edge;
                add_point(v, side, edge, in->from);
            }
        }
        add_point(v, side, edge, 1);
    }
    int last = v->result.point_count - 1;
    v->result.point_count -= gw_distance(v->points[0], v->points[last]) <= 0x1p-20;
    v->result.points = v->points;
}

static gw_visibility_status look(gw_viewer *v, double range)
{
    if (!gw_usable_point(v->result.eye) || !gw_usable_length(range) || range == 0) {
        return GW_VISIBILITY_BAD_ARGUMENT;
    }
    if (!gw_place_eye(v->occluders, &v->result.eye)) {
        return GW_VISIBILITY_EYE_BLOCKED;
    }
    range = gw_most(range, GW_ON_SURFACE);
    for (find_envelope(v, range); v->is_full; find_envelope(v, range)) {
        if (!gw_run(&v->host, NULL, grow, v)) {
            return GW_VISIBILITY_OUT_OF_MEMORY;
        }
    }
    trace_envelope(v);
    return GW_VISIBILITY_FOUND;
}

const gw_visibility *gw_find_visibility(gw_viewer *viewer, gw_vec2 eye, double range)
{
    viewer->result = (gw_visibility){.eye = eye};
    viewer->result.status = look(viewer, range);
    return &viewer->result;
}
