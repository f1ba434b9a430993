// Exact-area anti-aliasing. Each edge notes, in the pixels that it crosses, how much it changes the
// coverage of all that lies to its right; sorting and summing those notes gives the runs. So the
// cost follows the length of the outline, not the area within it.
#include "geometry/raster/rasterize.h"

#include "base/array.h"
#include "base/sort.h"
#include "math/vector.h"

// A whole pixel's area. Changes are integers, so those of a ring cancel exactly along each row.
enum {
    WHOLE = 1 << 16
};

typedef struct rasterizer {
    gw_arena *arena;
    int width, height;
    GW_ARRAY(gw_keyed) changes; // the key is the pixel's number, and the index is the change
} rasterizer;

static void note_change(rasterizer *self, int x, int y, int change)
{
    if (change != 0 && x < self->width) {
        uint64_t pixel = (uint64_t)y * (uint64_t)self->width + (uint64_t)x;
        GW_PUSH(self->arena, self->changes, (gw_keyed){pixel, change});
    }
}

// The part of an edge within one row. It covers `rise` of each pixel that is wholly to its right.
static void add_crossing(rasterizer *self, int y, double left, double right, int rise)
{
    int first = (int)gw_clamp(left, 0, self->width);
    int last = (int)gw_clamp(right, 0, self->width);
    int so_far = 0;
    for (int x = first; x <= last; x++) {
        // The mean, along the edge, of how much of this pixel's width lies to the right.
        double enters = gw_clamp(x, left, right);
        double leaves = gw_clamp(x + 1, left, right);
        double share = gw_clamp(x + 1 - (enters + leaves) / 2, 0, 1);
        if (right > left) {
            share = (enters - left + (leaves - enters) * share) / (right - left);
        }
        int covered = (int)(rise * share);
        note_change(self, x, y, covered - so_far);
        so_far = covered;
    }
    note_change(self, last + 1, y, rise - so_far);
}

static void add_edge(rasterizer *self, gw_vec2 from, gw_vec2 to)
{
    int sign = from.y < to.y ? 1 : -1;
    gw_vec2 top = sign > 0 ? from : to;
    gw_vec2 along = gw_sub(sign > 0 ? to : from, top);
    double start = gw_clamp(top.y, 0, self->height);
    double end = gw_clamp(gw_most(from.y, to.y), 0, self->height);
    for (int y = (int)start; start < end; y++) {
        double stop = gw_least(y + 1, end);
        double x0 = top.x + along.x * ((start - top.y) / along.y);
        double x1 = top.x + along.x * ((stop - top.y) / along.y);
        int rise = (int)((stop - y) * WHOLE) - (int)((start - y) * WHOLE);
        add_crossing(self, y, gw_least(x0, x1), gw_most(x0, x1), sign * rise);
        start = stop;
    }
}

static gw_coverage sum_changes(gw_arena *arena, const rasterizer *self)
{
    GW_ARRAY(gw_run_of_pixels) runs = {0};
    const gw_keyed *changes = self->changes.items;
    uint64_t width = (uint64_t)self->width;
    int64_t sum = 0;
    for (int i = 0; i < self->changes.count; i++) {
        int x = (int)(changes[i].key % width);
        int y = (int)(changes[i].key / width);
        int count = self->width - x;
        bool row_goes_on =
            i + 1 < self->changes.count && changes[i + 1].key - changes[i].key < (uint64_t)count;
        if (row_goes_on) {
            count = (int)(changes[i + 1].key - changes[i].key);
        }
        sum += changes[i].index;
        int64_t area = sum < 0 ? -sum : sum;
        int coverage = area >= WHOLE ? 255 : (int)(area * 255 + WHOLE / 2) / WHOLE;
        if (count > 0 && coverage > 0) {
            GW_PUSH(arena, runs, (gw_run_of_pixels){x, y, count, coverage});
        }
        sum = row_goes_on ? sum : 0;
    }
    return (gw_coverage){runs.items, runs.count};
}

gw_coverage gw_rasterize(gw_arena *arena, gw_polylines rings, int width, int height)
{
    rasterizer self = {.arena = gw_arena_open(arena), .width = width, .height = height};
    for (int r = 0; r < rings.count; r++) {
        gw_polyline ring = rings.items[r];
        for (int i = 0; i < ring.count; i++) {
            add_edge(&self, ring.points[i], ring.points[gw_after(i, ring.count)]);
        }
    }
    gw_sort_keyed(self.arena, self.changes.items, self.changes.count);
    gw_coverage coverage = sum_changes(arena, &self);
    gw_arena_close(self.arena);
    return coverage;
}
