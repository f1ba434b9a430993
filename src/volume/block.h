// A chunk's densities with a margin from its neighbours, so that inner loops need no bounds checks.
//
// A block is rows along x. Each row also has a word with a bit for each of its samples, so that 32
// cells are tested at once. The margin is two samples, but four along x, to keep rows aligned.
#pragma once

#include "volume/volume.h"

enum {
    GW_BLOCK_MARGIN = 2,
    GW_BLOCK_SIDE = GW_CHUNK_SIDE + 2 * GW_BLOCK_MARGIN,
    GW_BLOCK_ROWS = GW_BLOCK_SIDE * GW_BLOCK_SIDE,
    GW_ROW_MARGIN = 4,
    GW_ROW_LENGTH = GW_CHUNK_SIDE + 2 * GW_ROW_MARGIN,
    GW_BLOCK_SAMPLES = GW_BLOCK_ROWS * GW_ROW_LENGTH,
};

// Row z * GW_BLOCK_SIDE + y, and sample row * GW_ROW_LENGTH + x, all in the block's coordinates.
typedef struct gw_sample_block {
    gw_ijk origin; // where in the volume its sample 0 lies
    uint8_t density[GW_BLOCK_SAMPLES];
    uint64_t solid[GW_BLOCK_ROWS];
} gw_sample_block;

// The rows from `min` up to, but not including, `max`.
typedef struct gw_row_box {
    int min_y, min_z, max_y, max_z;
} gw_row_box;

#define GW_ALL_ROWS ((gw_row_box){0, 0, GW_BLOCK_SIDE, GW_BLOCK_SIDE})

// False only where no cell of the chunk can hold any surface.
bool gw_chunk_may_have_surface(const gw_volume *volume, int id);

// Fills in those rows of the block, and leaves the others as they are.
void gw_gather_block(gw_sample_block *block, const gw_volume *volume, int id, gw_row_box rows);

// A bit for each solid sample of a row, by the portable path and by the fastest.
uint64_t gw_portable_solid_bits(const uint8_t row[GW_ROW_LENGTH]);
uint64_t gw_solid_bits(const uint8_t row[GW_ROW_LENGTH]);

static inline gw_ijk gw_block_origin(gw_ijk chunk_min)
{
    return (gw_ijk){chunk_min.x - GW_ROW_MARGIN, chunk_min.y - GW_BLOCK_MARGIN,
                    chunk_min.z - GW_BLOCK_MARGIN};
}

// From one sample to the next along an axis.
static inline int gw_block_stride(int axis)
{
    static const int strides[] = {1, GW_ROW_LENGTH, GW_ROW_LENGTH * GW_BLOCK_SIDE};
    return strides[axis];
}

// Where in the volume a sample lies.
static inline gw_ijk gw_sample_place(const gw_sample_block *block, unsigned sample)
{
    unsigned row = sample / GW_ROW_LENGTH;
    return (gw_ijk){block->origin.x + (int)(sample % GW_ROW_LENGTH),
                    block->origin.y + (int)(row % GW_BLOCK_SIDE),
                    block->origin.z + (int)(row / GW_BLOCK_SIDE)};
}

static inline bool gw_has_sample(const uint64_t *rows, unsigned sample)
{
    return rows[sample / GW_ROW_LENGTH] >> sample % GW_ROW_LENGTH & 1;
}

// A row's bits, as seen from one step back along an axis.
static inline uint64_t gw_next_bits(const uint64_t *rows, int row, int axis)
{
    return axis == 0 ? rows[row] >> 1 : rows[row + (axis == 1 ? 1 : GW_BLOCK_SIDE)];
}

// The edges from a row's samples along an axis that cross the surface.
static inline uint64_t gw_crossings(const gw_sample_block *block, int row, int axis)
{
    return block->solid[row] ^ gw_next_bits(block->solid, row, axis);
}

// The bits from `first` up to, but not including, `end`.
static inline uint64_t gw_bits_between(int first, int end)
{
    return (UINT64_C(1) << end) - (UINT64_C(1) << first);
}

// The unit normal where the surface crosses an edge, from central differences at its two ends.
// `low` is the density at its lower end, among others that are `strides` apart.
static inline gw_vec3 gw_normal_of_densities(const uint8_t *low, const int strides[3], int axis,
                                             float share)
{
    const uint8_t *high = low + strides[axis];
    float fall[3];
    for (int i = 0; i < 3; i++) {
        int stride = strides[i];
        float at_low = (float)(low[-stride] - low[stride]);
        fall[i] = at_low + share * ((float)(high[-stride] - high[stride]) - at_low);
    }
    // Across a thin sheet the differences may cancel, or even point into it. The edge's own cannot.
    fall[axis] = (float)(2 * (*low - *high));
    float scale = 1 / sqrtf(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2]);
    return (gw_vec3){fall[0] * scale, fall[1] * scale, fall[2] * scale};
}

static inline gw_vec3 gw_crossing_normal(const gw_sample_block *block, int sample, int axis,
                                         float share)
{
    const int strides[] = {gw_block_stride(0), gw_block_stride(1), gw_block_stride(2)};
    return gw_normal_of_densities(block->density + sample, strides, axis, share);
}

// A block with a margin that is wide enough for ambient occlusion, and with no bits. Its
// coordinates count from the chunk's first voxel, so those of the margin may be negative.
enum {
    GW_WIDE_MARGIN = 8,
    GW_WIDE_SIDE = GW_CHUNK_SIDE + 2 * GW_WIDE_MARGIN,
};

typedef struct gw_wide_samples {
    uint64_t gathered[GW_WIDE_SIDE]; // a bit for each row
    uint8_t values[GW_WIDE_SIDE * GW_WIDE_SIDE * GW_WIDE_SIDE];
} gw_wide_samples;

typedef struct gw_wide_block {
    const gw_volume *volume;
    gw_ijk origin;
    bool has_left, has_right; // margins along x
    bool is_clear_of_walls;   // along x
    gw_wide_samples density, material;
} gw_wide_block;

#define GW_WIDE_OFFSET(x, y, z) (((z)*GW_WIDE_SIDE + (y)) * GW_WIDE_SIDE + (x))

static inline int gw_wide_sample(int x, int y, int z)
{
    return GW_WIDE_OFFSET(x + GW_WIDE_MARGIN, y + GW_WIDE_MARGIN, z + GW_WIDE_MARGIN);
}

static inline int gw_wide_stride(int axis)
{
    return GW_WIDE_OFFSET(axis == 0, axis == 1, axis == 2);
}

// With no rows yet. Those that it gets hold the samples from `min_x` up to, but not including,
// `max_x`.
void gw_begin_wide_block(gw_wide_block *block, const gw_volume *volume, gw_ijk chunk_min, int min_x,
                         int max_x);

// Fills in those of the rows that the block's densities or materials lack.
void gw_gather_wide_rows(gw_wide_block *block, gw_wide_samples *into, gw_row_box rows);
