// Finds where the borders between cells turn or meet, in one pass over the rows. The grid line
// between two rows is examined 64 points at a time: for each of the four directions, a bit says
// whether a border leaves a point that way. There is a corner where a border along the row meets
// one along a column.
//
// Corners pair up along a row in the order that they are found. Along a column, each waits in
// `open` for the next.
#include "geometry/raster/corners.h"

#include "base/bits.h"
#include "base/cpu.h"

#include <assert.h>
#include <string.h>

#if GW_HAS_AVX2_PATHS
#include <immintrin.h>
#endif

void gw_portable_mark_differences(const uint8_t *a, const uint8_t *b, int word_count,
                                  uint64_t *bits)
{
    for (int w = 0; w < word_count; w++, a += 64, b += 64) {
        uint8_t differs[64];
        for (int i = 0; i < 64; i++) {
            differs[i] = a[i] != b[i] ? 255 : 0;
        }
        bits[w] = 0;
        for (int i = 0; i < 64; i += 8) {
            bits[w] |= gw_top_bits_of_eight(differs + i) << i;
        }
    }
}

#if GW_HAS_AVX2_PATHS
GW_AVX2 static uint64_t avx2_equal_bits(const void *a, const void *b)
{
    // NOLINTNEXTLINE(portability-simd-intrinsics): the portable path is above
    __m256i equal = _mm256_cmpeq_epi8(_mm256_loadu_si256(a), _mm256_loadu_si256(b));
    return (uint32_t)_mm256_movemask_epi8(equal);
}

GW_AVX2 static void avx2_mark_differences(const uint8_t *a, const uint8_t *b, int word_count,
                                          uint64_t *bits)
{
    for (int w = 0; w < word_count; w++, a += 64, b += 64) {
        bits[w] = ~(avx2_equal_bits(a, b) | avx2_equal_bits(a + 32, b + 32) << 32);
    }
}
#endif

void gw_mark_differences(const uint8_t *a, const uint8_t *b, int word_count, uint64_t *bits)
{
#if GW_HAS_AVX2_PATHS
    if (gw_cpu_has_avx2()) {
        avx2_mark_differences(a, b, word_count, bits);
        return;
    }
#endif
    gw_portable_mark_differences(a, b, word_count, bits);
}

// A junction needs this many points at most.
enum {
    MOST_POINTS = 6
};

typedef struct corner_finder {
    gw_arena *arena;
    int word_count;
    const uint8_t *row;           // the latest
    uint8_t *copies[2];           // for rows at the ends
    uint64_t *arms[GW_ARM_COUNT]; // for each point of the line, whether a border leaves it so
    uint64_t *turns;              // and whether it is a corner or a junction
    int *busy;                    // the words of `turns` that are not zero
    int *open; // for each column, the point that waits for the other end of its edge; or GW_NONE
    gw_point_array points;
    gw_int_array links; // a spare one for GW_NONE, and then one for each point
    int junction_count;
} corner_finder;

// A row with a byte before it and whole words after its start that may be read, whatever they hold.
static const uint8_t *readable_row(corner_finder *f, gw_cells cells, int y)
{
    size_t width = (size_t)cells.width;
    size_t start = (size_t)y * width;
    size_t reach = 64 * (size_t)f->word_count;
    if (y > 0 && start + width + reach <= (size_t)cells.height * width) {
        for (size_t x = 0; x < width; x += 64) {
            GW_PREFETCH(cells.values + start + width + x);
        }
        return cells.values + start;
    }
    uint8_t *copy = f->copies[y % 2];
    return y < cells.height ? memcpy(copy, cells.values + start, width) : memset(copy, 0, width);
}

// Goes on to the line before row y. Returns whether there are junctions on it.
static bool mark_line(corner_finder *f, gw_cells cells, int y)
{
    const uint8_t *row = readable_row(f, cells, y);
    // What left the last line downwards reaches this one from above.
    uint64_t *restrict up = f->arms[GW_PLUS_Y];
    uint64_t *restrict down = f->arms[GW_MINUS_Y];
    f->arms[GW_MINUS_Y] = up;
    f->arms[GW_PLUS_Y] = down;
    uint64_t *restrict right = f->arms[GW_PLUS_X];
    uint64_t *restrict left = f->arms[GW_MINUS_X];
    uint64_t *restrict turns = f->turns;
    gw_mark_differences(row, row - 1, f->word_count, down);
    gw_mark_differences(row, f->row, f->word_count, right);
    f->row = row;

    // Beside the row, all is empty.
    int last = f->word_count - 1;
    uint64_t end = UINT64_C(1) << cells.width % 64;
    right[last] &= end - 1;
    down[last] = (down[last] & (end - 1)) | (row[cells.width - 1] ? end : 0);
    down[0] = (down[0] & ~UINT64_C(1)) | (row[0] != 0);

    uint64_t junctions = 0;
    for (int w = 0, count = f->word_count; w < count; w++) {
        left[w] = right[w] << 1 | right[w - 1] >> 63;
        turns[w] = (left[w] | right[w]) & (up[w] | down[w]);
        junctions |= turns[w] & ((left[w] & right[w]) | (up[w] & down[w]));
    }
    return junctions != 0;
}

// A column's edges start and end in turn, so this needs no branch.
static inline void add_corner(corner_finder *f, gw_point point)
{
    int index = f->points.count++;
    int other = f->open[point.x];
    assert(index < f->points.capacity && index + 1 < f->links.capacity);
    assert(other == GW_NONE ||
           (f->points.items[other].x == point.x && f->points.items[other].y < point.y));
    f->points.items[index] = point;
    f->links.items[index + 1] = other;
    f->links.items[other + 1] = index;
    f->open[point.x] = other == GW_NONE ? index : GW_NONE;
}

static bool has_arm(const corner_finder *f, int x, gw_arm arm)
{
    return f->arms[arm][x / 64] >> x % 64 & 1;
}

static bool is_junction(const corner_finder *f, int x)
{
    return (has_arm(f, x, GW_PLUS_X) && has_arm(f, x, GW_MINUS_X)) ||
           (has_arm(f, x, GW_PLUS_Y) && has_arm(f, x, GW_MINUS_Y));
}

static void add_junction(corner_finder *f, gw_point point)
{
    static const gw_arm in_reading_order[] = {GW_MINUS_X, GW_MINUS_Y, GW_PLUS_Y, GW_PLUS_X};
    for (int i = 0; i < GW_ARM_COUNT; i++) {
        gw_arm arm = in_reading_order[i];
        if (!has_arm(f, point.x, arm)) {
            continue;
        }
        if (arm == GW_MINUS_Y || arm == GW_PLUS_Y) {
            add_corner(f, point);
        }
        f->points.items[f->points.count++] = point;
        f->links.items[f->points.count] = ~(GW_ARM_COUNT * f->junction_count + (int)arm);
    }
    f->junction_count++;
}

static void add_line(corner_finder *f, int y, bool has_junctions)
{
    int busy_count = 0;
    for (int w = 0, count = f->word_count; w < count; w++) {
        f->busy[busy_count] = w;
        busy_count += f->turns[w] != 0;
    }
    int room = 64 * busy_count * (has_junctions ? MOST_POINTS : 1);
    f->links.count = f->points.count;
    GW_RESERVE(f->arena, f->points, room);
    GW_RESERVE(f->arena, f->links, room + 1);
    for (int i = 0; i < busy_count; i++) {
        int w = f->busy[i];
        for (uint64_t bits = f->turns[w]; bits; bits &= bits - 1) {
            gw_point point = {64 * w + gw_lowest_bit(bits), y};
            if (has_junctions && is_junction(f, point.x)) {
                add_junction(f, point);
            } else {
                add_corner(f, point);
            }
        }
    }
}

gw_corners gw_find_corners(gw_arena *arena, gw_cells cells)
{
    gw_arena *scratch = gw_arena_open(arena);
    corner_finder f = {.arena = arena, .word_count = cells.width / 64 + 1};
    for (int i = 0; i < 2; i++) {
        f.row = f.copies[i] = GW_ZEROED(scratch, uint8_t, 64 * f.word_count + 64) + 64;
    }
    for (int arm = 0; arm < GW_ARM_COUNT; arm++) {
        f.arms[arm] = GW_ZEROED(scratch, uint64_t, f.word_count + 1) + 1;
    }
    f.turns = GW_ALLOC(scratch, uint64_t, f.word_count);
    f.busy = GW_ALLOC(scratch, int, f.word_count);
    f.open = gw_filled_ints(scratch, cells.width + 1, GW_NONE);
    for (int y = 0; y <= cells.height; y++) {
        add_line(&f, y, mark_line(&f, cells, y));
        assert(f.points.count % 2 == 0); // every edge along the row has both its ends
        gw_check_vertex_count(arena, f.points.count - (MOST_POINTS - 1) * f.junction_count);
    }
    for (int x = 0; x <= cells.width; x++) {
        assert(f.open[x] == GW_NONE); // and so has every edge along a column
    }
    gw_arena_close(scratch);
    return (gw_corners){f.points.items, f.links.items + 1, f.points.count, f.junction_count};
}
