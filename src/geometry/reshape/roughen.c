// Roughens outlines by domain warping. The nodes of a triangular lattice are shifted at random, by
// too little to fold any triangle, and everything between them follows linearly. Such a warp is one
// to one, so outlines cannot come to cross. An edge bends just where it crosses a line of the
// lattice.
#include "geometry/reshape/roughen.h"

#include "geometry/overlay/overlay.h"
#include "math/random.h"
#include "math/trig.h"
#include "math/vector.h"

// The lattice's side, in amplitudes. Anything over 2.31 is safe; this much looks like rock.
#define SIDE 7.0

typedef struct warp {
    gw_transform to_lattice; // in which the lines are x, y or x + y being whole
    double amplitude;
    uint64_t seed;
} warp;

static gw_vec2 shift_of_node(const warp *w, double x, double y)
{
    gw_random random = {gw_mix_bits(w->seed + (uint64_t)(int64_t)x) ^ (uint64_t)(int64_t)y};
    gw_vec2 shift;
    do {
        shift.x = gw_random_between(&random, -1, 1);
        shift.y = gw_random_between(&random, -1, 1);
    } while (gw_dot(shift, shift) > 1);
    return gw_mul(shift, w->amplitude);
}

static gw_vec2 warped(const warp *w, gw_vec2 point)
{
    gw_vec2 at = gw_transform_point(w->to_lattice, point);
    gw_vec2 cell = {floor(at.x), floor(at.y)};
    gw_vec2 part = gw_sub(at, cell);
    bool far = part.x + part.y > 1; // which of the cell's two triangles
    point =
        gw_mul_add(point, fabs(1 - part.x - part.y), shift_of_node(w, cell.x + far, cell.y + far));
    point = gw_mul_add(point, far ? 1 - part.y : part.x, shift_of_node(w, cell.x + 1, cell.y));
    return gw_mul_add(point, far ? 1 - part.x : part.y, shift_of_node(w, cell.x, cell.y + 1));
}

// The way of an edge across one family of the lattice's lines.
typedef struct progress {
    double start, change;
    double line; // the next that it crosses
} progress;

static progress start_progress(double start, double end)
{
    return (progress){start, end - start, end > start ? floor(start) + 1 : ceil(start) - 1};
}

static double share_at_line(progress p)
{
    return p.change != 0 ? (p.line - p.start) / p.change : INFINITY;
}

// Appends the warped crossings between two points.
static void add_bends(gw_arena *arena, gw_vec2_array *ring, const warp *w, gw_vec2 from, gw_vec2 to)
{
    gw_vec2 a = gw_transform_point(w->to_lattice, from);
    gw_vec2 b = gw_transform_point(w->to_lattice, to);
    progress families[3] = {start_progress(a.x, b.x), start_progress(a.y, b.y),
                            start_progress(a.x + a.y, b.x + b.y)};
    for (;;) {
        progress *first = &families[share_at_line(families[1]) < share_at_line(families[0])];
        first = share_at_line(families[2]) < share_at_line(*first) ? &families[2] : first;
        if (share_at_line(*first) >= 1) {
            return;
        }
        gw_check_vertex_count(arena, ring->count);
        GW_PUSH(arena, *ring, warped(w, gw_lerp(from, to, share_at_line(*first))));
        first->line += first->change > 0 ? 1 : -1;
    }
}

// Both sides of a seam work out its bends from the same end, and so get the same bits.
static void add_edge(gw_arena *arena, gw_vec2_array *ring, const warp *w, gw_grid grid, gw_point a,
                     gw_point b)
{
    GW_PUSH(arena, *ring, warped(w, gw_unsnap(grid, a)));
    int first = ring->count;
    bool backwards = gw_sweep_key(b) < gw_sweep_key(a);
    add_bends(arena, ring, w, gw_unsnap(grid, backwards ? b : a),
              gw_unsnap(grid, backwards ? a : b));
    for (int last = ring->count - 1; backwards && first < last; first++, last--) {
        gw_vec2 bend = ring->items[first];
        ring->items[first] = ring->items[last];
        ring->items[last] = bend;
    }
}

gw_area gw_roughen_area(gw_arena *arena, const gw_area *area, gw_grid grid, double amplitude,
                        uint64_t seed)
{
    // Equilateral, and turned by 15 degrees so that no line runs along a row of tiles.
    double scale = 1 / (SIDE * gw_most(amplitude, grid.step));
    gw_transform skew = {{1, 0}, {-1 / sqrt(3), 2 / sqrt(3)}, {0, 0}};
    skew = gw_compose(skew, gw_rotation(gw_direction_degrees(15)));
    warp w = {gw_compose(gw_scaling(scale, scale), skew), amplitude, gw_mix_bits(seed)};

    gw_arena *scratch = gw_arena_open(arena);
    gw_overlay_input overlay = {.arena = scratch, .grid = grid};
    gw_vec2_array ring = {0};
    for (int f = 0; f < area->faces.count; f++) {
        const gw_face *face = &area->faces.items[f];
        gw_overlay_add_shape(&overlay, GW_FILL_NONZERO, face->material, GW_NONE);
        for (int r = 0; r < face->rings.count; r++) {
            gw_span span = area->rings.items[face->rings.first + r];
            const gw_point *p = area->points.items + span.first;
            ring.count = 0;
            for (int i = 0; i < span.count; i++) {
                add_edge(scratch, &ring, &w, grid, p[i], p[gw_after(i, span.count)]);
            }
            gw_overlay_add_ring(&overlay, ring.items, ring.count);
        }
    }
    // The overlay repairs what snapping to the grid may have done to the thinnest parts.
    gw_area rough = gw_resolve_overlay(arena, &overlay);
    gw_arena_close(scratch);
    return rough;
}
