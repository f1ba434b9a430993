// Snap rounding, after Hobby, "Practical segment intersection with finite precision output" (1999),
// and Guibas and Marimont, "Rounding arrangements dynamically" (1998).
//
// A pixel is the half-open unit square around a grid point. It is hot if it holds a segment's end
// or a crossing, and every segment is bent through the centre of each hot pixel that it passes.
// That makes no new crossing, so one pass is enough.
//
// Both questions are local to a pixel. So the plane is split as in a k-d tree until each cell holds
// few segments, and each cell is then rounded alone. The tree itself is never stored.
#include "geometry/overlay/snap_round.h"

#include "base/bits.h"
#include "base/job.h"
#include "base/limits.h"
#include "base/sort.h"
#include "base/table.h"

#include <assert.h>
#include <math.h>

enum {
    FEW_ENTRIES = 32,      // a cell with no more is not split, and each has a bit in a word
    MANY_ENTRIES = 64,     // one with more is worth some splits that do not pay at once,
    PATIENCE = 2,          // though only this many in a row
    PILE_OF_ENTRIES = 256, // a cell that still has more is searched for repeats
    FEW_HOT_PIXELS = 48,   // up to so many, each is tried against every entry
    SAMPLES = 12,          // how many entries are looked at to choose a split
};

// A range of pixels, its ends included. The index is the axis.
typedef struct pixel_box {
    int32_t low[2], high[2];
} pixel_box;

// A segment as one cell holds it. The box holds all the pixels that it passes there.
typedef struct entry {
    pixel_box box;
    int segment;
} entry;

// A line between two pixels: `at` is the last of the lower half.
typedef struct split {
    int axis;
    int32_t at;
} split;

typedef struct rounding {
    gw_arena *scratch;
    const gw_segment *segments;
    GW_ARRAY(entry) entries; // a stack: those of the cell at hand, and of cells still to come
    gw_point_array hot;      // of the cell at hand
    gw_bend_array bends;     // in no order, and with repeats
    int crossings_left;
} rounding;

static int32_t along_axis(gw_point p, int axis)
{
    return axis == 0 ? p.x : p.y;
}

// These two tests have no branches: a bitwise or is negative if any of its terms is.
static bool box_holds(const pixel_box *box, gw_point p)
{
    return ((p.x - box->low[0]) | (box->high[0] - p.x) | (p.y - box->low[1]) |
            (box->high[1] - p.y)) >= 0;
}

static bool boxes_overlap(const pixel_box *a, const pixel_box *b)
{
    return ((a->high[0] - b->low[0]) | (b->high[0] - a->low[0]) | (a->high[1] - b->low[1]) |
            (b->high[1] - a->low[1])) >= 0;
}

// Whether the segment's line meets the pixel. Of its four corners, a pixel owns the lowest.
static bool passes_through(gw_segment s, gw_point pixel)
{
    int64_t dx = s.b.x - s.a.x;
    int64_t dy = s.b.y - s.a.y;
    int64_t side = 2 * gw_orient(s.a, s.b, pixel);
    return llabs(side) < llabs(dx) + llabs(dy) || side == dx - dy;
}

// length * part / whole to the nearest whole number, halves up, for 0 < part < whole. The product
// is too long for 64 bits, but what remains after a close guess is not.
static int32_t scale_exactly(int32_t length, int64_t part, int64_t whole)
{
    assert(0 < part && part < whole);
    int64_t guess = (int64_t)floor(length * ((double)part / (double)whole) + 0.5);
    int64_t rest = (int64_t)((uint64_t)length * (uint64_t)part - (uint64_t)guess * (uint64_t)whole);
    return (int32_t)(guess + (2 * rest >= whole) - (2 * rest < -whole));
}

static bool opposite(int64_t a, int64_t b)
{
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static void count_crossing(rounding *r)
{
    if (r->crossings_left-- == 0) {
        gw_fail(r->scratch, GW_OVER_LIMIT, GW_NOWHERE,
                "the outlines cross over %d times; simplify the level" GW_OR_RAISE(crossings),
                gw_limits_of(r->scratch)->crossings);
    }
}

// If the segments cross within the cell, makes that pixel hot. Segments that only touch need
// nothing here, since their ends are hot already.
static void add_crossing(rounding *r, const pixel_box *cell, gw_segment s, gw_segment t)
{
    int64_t from = gw_orient(t.a, t.b, s.a);
    int64_t to = gw_orient(t.a, t.b, s.b);
    if (!opposite(from, to) || !opposite(gw_orient(s.a, s.b, t.a), gw_orient(s.a, s.b, t.b))) {
        return;
    }
    int64_t whole = llabs(from - to);
    gw_point pixel = {s.a.x + scale_exactly(s.b.x - s.a.x, llabs(from), whole),
                      s.a.y + scale_exactly(s.b.y - s.a.y, llabs(from), whole)};
    assert(passes_through(s, pixel) && passes_through(t, pixel));
    if (box_holds(cell, pixel)) {
        count_crossing(r);
        GW_PUSH(r->scratch, r->hot, pixel);
    }
}

// No split can separate copies of one segment, and one copy crosses all that the others do. This
// pushes the entries on the stack without such repeats.
static gw_span without_repeats(rounding *r, gw_span span)
{
    GW_RESERVE(r->scratch, r->entries, span.count);
    gw_arena *scratch = gw_arena_open(r->scratch);
    gw_keyed *order = GW_ALLOC(scratch, gw_keyed, span.count);
    for (int i = 0; i < span.count; i++) {
        gw_segment s = r->segments[r->entries.items[span.first + i].segment];
        order[i] = (gw_keyed){gw_hash_bytes(GW_HASH_START, &s, sizeof s), span.first + i};
    }
    gw_sort_keyed(scratch, order, span.count);
    gw_span kept = {r->entries.count, 0};
    gw_segment last = {0};
    for (int i = 0; i < span.count; i++) {
        entry p = r->entries.items[order[i].index];
        gw_segment s = r->segments[p.segment];
        if (i == 0 || !gw_same_point(s.a, last.a) || !gw_same_point(s.b, last.b)) {
            r->entries.items[kept.first + kept.count++] = p;
        }
        last = s;
    }
    r->entries.count += kept.count;
    gw_arena_close(scratch);
    return kept;
}

// Many segments that no split would separate either cross a lot, or run side by side on a slant.
// For the sake of the latter, they are projected across the longest, and only pairs whose
// projections overlap are tried.
static void add_crossings_of_many(rounding *r, const pixel_box *cell, gw_span span)
{
    const entry *entries = r->entries.items + span.first;
    gw_segment guide = r->segments[entries[0].segment];
    for (int i = 1; i < span.count; i++) {
        gw_segment s = r->segments[entries[i].segment];
        guide = gw_square_distance(s.a, s.b) > gw_square_distance(guide.a, guide.b) ? s : guide;
    }
    gw_arena *scratch = gw_arena_open(r->scratch);
    gw_keyed *starts = GW_ALLOC(scratch, gw_keyed, span.count);
    uint64_t *ends = GW_ALLOC(scratch, uint64_t, span.count);
    for (int i = 0; i < span.count; i++) {
        gw_segment s = r->segments[entries[i].segment];
        uint64_t a = (uint64_t)(gw_orient(guide.a, guide.b, s.a) + (INT64_C(1) << 62));
        uint64_t b = (uint64_t)(gw_orient(guide.a, guide.b, s.b) + (INT64_C(1) << 62));
        starts[i] = (gw_keyed){a < b ? a : b, i};
        ends[i] = a < b ? b : a;
    }
    gw_sort_keyed(scratch, starts, span.count);
    for (int i = 0; i < span.count; i++) {
        const entry *p = &entries[starts[i].index];
        for (int j = i + 1; j < span.count && starts[j].key < ends[starts[i].index]; j++) {
            const entry *q = &entries[starts[j].index];
            if (boxes_overlap(&p->box, &q->box)) {
                add_crossing(r, cell, r->segments[p->segment], r->segments[q->segment]);
            }
        }
    }
    gw_arena_close(scratch);
}

// Shrinks the boxes of the two copies of an entry that straddles the split, each to its own side.
static void cut_entry(pixel_box *lower, pixel_box *upper, gw_segment s, split line)
{
    int axis = line.axis;
    int other = 1 - axis;
    lower->high[axis] = line.at;
    upper->low[axis] = line.at + 1;

    double run = along_axis(s.b, axis) - along_axis(s.a, axis);
    double rise = along_axis(s.b, other) - along_axis(s.a, other);
    assert(run != 0); // a segment that is parallel to the split cannot straddle it
    double reach = line.at + 0.5 - along_axis(s.a, axis);
    int32_t meeting = along_axis(s.a, other) + (int32_t)(reach * rise / run); // to within a pixel
    pixel_box *ends_there = run * rise > 0 ? lower : upper;
    pixel_box *starts_there = run * rise > 0 ? upper : lower;
    ends_there->high[other] = gw_min(ends_there->high[other], meeting + 2);
    starts_there->low[other] = gw_max(starts_there->low[other], meeting - 2);
}

// Leaves the lower half's entries in the span, and pushes the upper half's on the stack.
static gw_span split_cell(rounding *r, gw_span *span, split line)
{
    GW_RESERVE(r->scratch, r->entries, span->count);
    entry *first = r->entries.items + span->first;
    entry *top = r->entries.items + r->entries.count;
    entry *lower = first;
    entry *upper = top;
    for (const entry *p = first, *end = p + span->count; p < end; p++) {
        int is_lower = p->box.low[line.axis] <= line.at;
        int is_upper = p->box.high[line.axis] > line.at;
        entry copy = *p;
        *lower = copy;
        *upper = copy;
        if (is_lower + is_upper == 2) {
            cut_entry(&lower->box, &upper->box, r->segments[copy.segment], line);
        }
        lower += is_lower;
        upper += is_upper;
    }
    span->count = (int)(lower - first);
    gw_span pushed = {r->entries.count, (int)(upper - top)};
    r->entries.count += pushed.count;
    return pushed;
}

// Bends the segment at a hot pixel, if it passes that between its ends. The three tests are
// combined so that there is one branch, which is easy to predict.
static inline void bend_if_passing(rounding *r, const entry *p, gw_segment s, gw_point pixel)
{
    int is_end = gw_same_point(pixel, s.a) + gw_same_point(pixel, s.b);
    int is_passed = box_holds(&p->box, pixel) * passes_through(s, pixel);
    if (is_passed > is_end) {
        GW_PUSH(r->scratch, r->bends, (gw_bend){p->segment, pixel});
    }
}

static void bend_at_few(rounding *r, gw_span span, const gw_point *hot, int hot_count)
{
    int near[FEW_HOT_PIXELS] = {0};
    for (int i = span.first; i < span.first + span.count; i++) {
        const entry *p = &r->entries.items[i];
        int near_count = 0;
        for (int h = 0; h < hot_count; h++) {
            near[near_count] = h;
            near_count += box_holds(&p->box, hot[h]);
        }
        gw_segment s = r->segments[p->segment];
        for (int h = 0; h < near_count; h++) {
            bend_if_passing(r, p, s, hot[near[h]]);
        }
    }
    gw_check_vertex_count(r->scratch, r->bends.count / 2.0); // a crossing bends two segments
}

// Bends the entries at the hot pixels among them, splitting further while those are many.
static void bend_at(rounding *r, gw_span span, gw_point *hot, int hot_count)
{
    if (hot_count <= FEW_HOT_PIXELS) {
        bend_at_few(r, span, hot, hot_count);
        return;
    }
    gw_point low = hot[0];
    gw_point high = hot[0];
    for (int h = 1; h < hot_count; h++) {
        low = (gw_point){gw_min(low.x, hot[h].x), gw_min(low.y, hot[h].y)};
        high = (gw_point){gw_max(high.x, hot[h].x), gw_max(high.y, hot[h].y)};
    }
    if (gw_same_point(low, high)) {
        bend_at_few(r, span, hot, 1);
        return;
    }
    split line = {.axis = high.y - low.y > high.x - low.x};
    line.at = along_axis(low, line.axis);
    line.at += (along_axis(high, line.axis) - line.at) / 2;
    int lower_count = 0;
    for (int h = 0; h < hot_count; h++) {
        gw_point pixel = hot[h];
        if (along_axis(pixel, line.axis) <= line.at) {
            hot[h] = hot[lower_count];
            hot[lower_count++] = pixel;
        }
    }
    gw_span upper = split_cell(r, &span, line);
    bend_at(r, upper, hot + lower_count, hot_count - lower_count);
    r->entries.count = upper.first;
    bend_at(r, span, hot, lower_count);
}

// The boxes of a few entries, side by side, so that compilers compare them with vectors.
typedef struct box_table {
    int32_t low_x[FEW_ENTRIES], low_y[FEW_ENTRIES];
    int32_t high_x[FEW_ENTRIES], high_y[FEW_ENTRIES];
    uint32_t bits[FEW_ENTRIES];
} box_table;

// A bit for each of the first boxes that overlaps this one.
static inline uint32_t find_overlaps(const box_table *table, int count, pixel_box box)
{
    uint32_t found = 0;
    for (int i = 0; i < ((count + 3) & ~3); i++) {
        int32_t gap = (table->high_x[i] - box.low[0]) | (box.high[0] - table->low_x[i]) |
                      (table->high_y[i] - box.low[1]) | (box.high[1] - table->low_y[i]);
        found |= gap >= 0 ? table->bits[i] : 0;
    }
    return found & (uint32_t)((UINT64_C(1) << count) - 1);
}

// A segment can only cross another, or pass its start, if their boxes overlap.
static void round_small_cell(rounding *r, const pixel_box *cell, gw_span span)
{
    const entry *entries = r->entries.items + span.first;
    assert(span.count <= FEW_ENTRIES);
    box_table table = {0};
    gw_segment segments[FEW_ENTRIES];
    for (int i = 0; i < span.count; i++) {
        pixel_box box = entries[i].box;
        table.low_x[i] = box.low[0];
        table.low_y[i] = box.low[1];
        table.high_x[i] = box.high[0];
        table.high_y[i] = box.high[1];
        table.bits[i] = UINT32_C(1) << i;
        segments[i] = r->segments[entries[i].segment];
    }
    r->hot.count = 0;
    for (int i = 1; i < span.count; i++) {
        uint32_t near = find_overlaps(&table, i, entries[i].box);
        // Most are neighbours along a ring, which matter only if it doubles back.
        uint32_t follows = gw_same_point(segments[i - 1].b, segments[i].a);
        near &= ~((follows & !box_holds(&entries[i].box, segments[i - 1].a)) << (i - 1));
        for (; near; near &= near - 1) {
            int j = gw_lowest_bit(near);
            bend_if_passing(r, &entries[i], segments[i], segments[j].a);
            bend_if_passing(r, &entries[j], segments[j], segments[i].a);
            add_crossing(r, cell, segments[i], segments[j]);
        }
    }
    for (int h = 0; h < r->hot.count; h++) {
        gw_point pixel = r->hot.items[h];
        uint32_t near =
            find_overlaps(&table, span.count, (pixel_box){{pixel.x, pixel.y}, {pixel.x, pixel.y}});
        for (; near; near &= near - 1) {
            int j = gw_lowest_bit(near);
            bend_if_passing(r, &entries[j], segments[j], pixel);
        }
    }
    gw_check_vertex_count(r->scratch, r->bends.count / 2.0);
}

static void round_crowded_cell(rounding *r, const pixel_box *cell, gw_span span)
{
    r->hot.count = 0;
    GW_RESERVE(r->scratch, r->hot, span.count);
    for (int i = span.first; i < span.first + span.count; i++) {
        gw_point start = r->segments[r->entries.items[i].segment].a;
        r->hot.items[r->hot.count] = start;
        r->hot.count += box_holds(cell, start);
    }
    int top = r->entries.count;
    add_crossings_of_many(r, cell, span.count > PILE_OF_ENTRIES ? without_repeats(r, span) : span);
    r->entries.count = top;
    bend_at(r, span, r->hot.items, r->hot.count);
}

// Splits at the mean of a sample of the entries, on the axis that leaves fewer pairs to try.
static split choose_split(const entry *entries, int count)
{
    int stride = count / SAMPLES;
    split best = {0};
    int least_pairs = INT32_MAX;
    for (int axis = 0; axis < 2; axis++) {
        int64_t sum = 0;
        for (int i = 0; i < SAMPLES; i++) {
            const pixel_box *box = &entries[i * stride + stride / 2].box;
            sum += (int64_t)box->low[axis] + box->high[axis] + 2 * (int64_t)GW_GRID_LIMIT;
        }
        split line = {axis, (int32_t)(sum / (2 * SAMPLES) - GW_GRID_LIMIT)};
        int lower = 0;
        int upper = 0;
        for (int i = 0; i < SAMPLES; i++) {
            const pixel_box *box = &entries[i * stride + stride / 2].box;
            lower += box->low[axis] <= line.at;
            upper += box->high[axis] > line.at;
        }
        if (lower * lower + upper * upper < least_pairs) {
            least_pairs = lower * lower + upper * upper;
            best = line;
        }
    }
    return best;
}

// Halves the cell while that reduces the pairs of entries to try, and then rounds what is left.
// `patience` is how many more splits in a row may fail to reduce them.
static void round_cell(rounding *r, pixel_box cell, gw_span span, int patience)
{
    while (span.count > FEW_ENTRIES && patience > 0) {
        double pairs = (double)span.count * span.count;
        split line = choose_split(r->entries.items + span.first, span.count);
        gw_span upper = split_cell(r, &span, line);
        double pairs_left = (double)span.count * span.count + (double)upper.count * upper.count;
        if (pairs_left < 0.9 * pairs) {
            patience = PATIENCE;
        } else {
            patience = pairs > MANY_ENTRIES * MANY_ENTRIES ? patience - 1 : 0;
        }
        pixel_box upper_cell = cell;
        upper_cell.low[line.axis] = line.at + 1;
        round_cell(r, upper_cell, upper, patience);
        r->entries.count = upper.first;
        cell.high[line.axis] = line.at;
    }
    (span.count <= FEW_ENTRIES ? round_small_cell : round_crowded_cell)(r, &cell, span);
}

static gw_bend_array sorted_bends(gw_arena *arena, const rounding *r)
{
    gw_keyed *order = GW_ALLOC(r->scratch, gw_keyed, r->bends.count);
    for (int i = 0; i < r->bends.count; i++) {
        gw_bend bend = r->bends.items[i];
        assert(passes_through(r->segments[bend.segment], bend.at));
        order[i] = (gw_keyed){gw_key_along(bend.segment, r->segments[bend.segment].a, bend.at), i};
    }
    gw_sort_keyed(r->scratch, order, r->bends.count);
    gw_bend_array bends = {0};
    GW_RESERVE(arena, bends, r->bends.count);
    for (int i = 0; i < r->bends.count; i++) {
        if (i == 0 || order[i].key != order[i - 1].key) {
            bends.items[bends.count++] = r->bends.items[order[i].index];
        }
    }
    return bends;
}

gw_bend_array gw_snap_round(gw_arena *arena, const gw_segment *segments, int count)
{
    if (count <= 0) {
        return (gw_bend_array){0};
    }
    rounding r = {.scratch = gw_arena_open(arena), .segments = segments};
    r.crossings_left = gw_limits_of(arena)->crossings;
    GW_RESERVE(r.scratch, r.entries, 3 * count);
    for (int i = 0; i < count; i++) {
        gw_segment s = segments[i];
        pixel_box box = {{gw_min(s.a.x, s.b.x), gw_min(s.a.y, s.b.y)},
                         {gw_max(s.a.x, s.b.x), gw_max(s.a.y, s.b.y)}};
        GW_PUSH(r.scratch, r.entries, (entry){box, i});
    }
    pixel_box plane = {{-GW_GRID_LIMIT, -GW_GRID_LIMIT}, {GW_GRID_LIMIT, GW_GRID_LIMIT}};
    round_cell(&r, plane, (gw_span){0, count}, PATIENCE);
    gw_bend_array bends = sorted_bends(arena, &r);
    gw_arena_close(r.scratch);
    return bends;
}
