#include "volume/block.h"

#include "base/bits.h"
#include "base/cpu.h"
#include "volume/cases.h"

#if GW_HAS_AVX2_PATHS
#include <immintrin.h>
#endif

bool gw_chunk_may_have_surface(const gw_volume *volume, int id)
{
    gw_ijk min = gw_chunk_box(volume, id).min;
    bool has_solid = false;
    bool has_air = min.x == 0 || min.y == 0 || min.z == 0;
    for (int corner = 0; corner < 8; corner++) {
        gw_ijk step = gw_cell_corner((gw_ijk){0, 0, 0}, corner);
        gw_ijk at = {min.x + step.x * GW_CHUNK_SIDE, min.y + step.y * GW_CHUNK_SIDE,
                     min.z + step.z * GW_CHUNK_SIDE};
        if (!gw_volume_holds(volume, at)) {
            has_air = true;
            continue;
        }
        const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, at)];
        has_solid |= chunk->voxels || chunk->uniform.density >= GW_SOLID_DENSITY;
        has_air |= chunk->voxels || chunk->uniform.density < GW_SOLID_DENSITY;
    }
    return has_solid && has_air;
}

// A density's top bit says whether it is solid.
uint64_t gw_portable_solid_bits(const uint8_t row[GW_ROW_LENGTH])
{
    uint64_t bits = 0;
    for (int x = 0; x < GW_ROW_LENGTH; x += 8) {
        bits |= gw_top_bits_of_eight(row + x) << x;
    }
    return bits;
}

#if GW_HAS_AVX2_PATHS
GW_AVX2 static uint64_t avx2_solid_bits(const uint8_t row[GW_ROW_LENGTH])
{
    // NOLINTNEXTLINE(portability-simd-intrinsics): the portable path is above
    uint32_t first = (uint32_t)_mm256_movemask_epi8(_mm256_loadu_si256((const __m256i *)row));
    return first | gw_top_bits_of_eight(row + 32) << 32;
}
#endif

uint64_t gw_solid_bits(const uint8_t row[GW_ROW_LENGTH])
{
#if GW_HAS_AVX2_PATHS
    if (gw_cpu_has_avx2()) {
        return avx2_solid_bits(row);
    }
#endif
    return gw_portable_solid_bits(row);
}

static inline void copy_densities(uint8_t *into, const gw_voxel_chunk *chunk, int first,
                                  size_t count)
{
    if (chunk->voxels) {
        memcpy(into, chunk->voxels->density + first, count);
    } else {
        memset(into, chunk->uniform.density, count);
    }
}

// `start` is the row's first voxel in the chunk, and lies within the volume.
static inline void gather_row(uint8_t *row, const gw_volume *volume, gw_ijk start, int margin)
{
    const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, start)];
    int index = gw_index_in_chunk(start);
    size_t width = (size_t)margin;
    uint8_t *own = row + width;
    copy_densities(own, chunk, index, GW_CHUNK_SIDE);
    if (start.x == 0) {
        memset(row, gw_mirrored_density(*own), width);
    } else {
        copy_densities(row, chunk - 1, index + GW_CHUNK_SIDE - margin, width);
    }
    int within = volume->size.x - start.x;
    if (within > GW_CHUNK_SIDE) {
        copy_densities(own + GW_CHUNK_SIDE, chunk + 1, index, width);
    }
    for (int x = within; x < GW_CHUNK_SIDE + margin; x++) {
        own[x] = gw_mirrored_density(own[within - 1]);
    }
}

// The same for a row that may lie outside.
static inline void gather_any_row(uint8_t *row, const gw_volume *volume, gw_ijk start, int margin)
{
    gw_ijk nearest = {start.x, gw_max(0, gw_min(start.y, volume->size.y - 1)),
                      gw_max(0, gw_min(start.z, volume->size.z - 1))};
    gather_row(row, volume, nearest, margin);
    if (nearest.y != start.y || nearest.z != start.z) {
        for (int x = 0; x < GW_CHUNK_SIDE + 2 * margin; x++) {
            row[x] = gw_mirrored_density(row[x]);
        }
    }
}

void gw_gather_block(gw_sample_block *block, const gw_volume *volume, int id, gw_row_box rows)
{
    gw_ijk origin = block->origin = gw_block_origin(gw_chunk_box(volume, id).min);
    for (int z = rows.min_z; z < rows.max_z; z++) {
        for (int y = rows.min_y; y < rows.max_y; y++) {
            uint8_t *row = block->density + (z * GW_BLOCK_SIDE + y) * GW_ROW_LENGTH;
            gather_any_row(row, volume,
                           (gw_ijk){origin.x + GW_ROW_MARGIN, origin.y + y, origin.z + z},
                           GW_ROW_MARGIN);
        }
    }
    // Apart from the copying, so that no load has to wait for the stores that it spans.
    for (int z = rows.min_z; z < rows.max_z; z++) {
        for (int row = z * GW_BLOCK_SIDE + rows.min_y; row < z * GW_BLOCK_SIDE + rows.max_y;
             row++) {
            block->solid[row] = gw_solid_bits(block->density + row * GW_ROW_LENGTH);
        }
    }
}

void gw_begin_wide_block(gw_wide_block *block, const gw_volume *volume, gw_ijk chunk_min, int min_x,
                         int max_x)
{
    block->volume = volume;
    block->origin = chunk_min;
    block->has_left = min_x < 0;
    block->has_right = max_x > GW_CHUNK_SIDE;
    block->is_clear_of_walls = chunk_min.x + min_x >= 0 && chunk_min.x + max_x <= volume->size.x;
    memset(block->density.gathered, 0, sizeof block->density.gathered);
    memset(block->material.gathered, 0, sizeof block->material.gathered);
}

// Copies `width` samples of each of some rows, in a loop so short that its cache misses overlap.
static inline void copy_columns(uint8_t *into, const gw_voxel_chunk *chunk, bool materials,
                                int first, size_t width, int rows)
{
    const gw_voxels *voxels = chunk->voxels;
    for (int y = 0; y < rows; y++, into += GW_WIDE_SIDE, first += GW_CHUNK_SIDE) {
        if (voxels) {
            memcpy(into, (materials ? voxels->material : voxels->density) + first, width);
        } else {
            memset(into, materials ? chunk->uniform.material : chunk->uniform.density, width);
        }
    }
}

// Outside the volume, all is empty and so has material 0.
static void gather_any_materials(uint8_t *own, const gw_volume *volume, gw_ijk start)
{
    memset(own - GW_WIDE_MARGIN, 0, GW_WIDE_SIDE);
    int end = gw_min(GW_CHUNK_SIDE + GW_WIDE_MARGIN, volume->size.x - start.x);
    for (int x = start.x > 0 ? -GW_WIDE_MARGIN : 0; gw_volume_holds(volume, start) && x < end;
         x++) {
        own[x] = gw_voxel_at(volume, gw_step_along(start, 0, x)).material;
    }
}

// Gathers rows from (y, z) upwards, and returns how many: at least one, and at most `most`.
static int gather_run(const gw_wide_block *block, gw_wide_samples *into, int y, int z, int most)
{
    const gw_volume *volume = block->volume;
    bool materials = into == &block->material;
    gw_ijk start = {block->origin.x, block->origin.y + y, block->origin.z + z};
    uint8_t *own = into->values + gw_wide_sample(0, y, z);
    if (!block->is_clear_of_walls || !gw_volume_holds(volume, start)) {
        if (materials) {
            gather_any_materials(own, volume, start);
        } else {
            gather_any_row(own - GW_WIDE_MARGIN, volume, start, GW_WIDE_MARGIN);
        }
        return 1;
    }
    int rows =
        gw_min(most, gw_min(GW_CHUNK_SIDE - start.y % GW_CHUNK_SIDE, volume->size.y - start.y));
    const gw_voxel_chunk *chunk = &volume->chunks[gw_chunk_holding(volume, start)];
    int index = gw_index_in_chunk(start);
    copy_columns(own, chunk, materials, index, GW_CHUNK_SIDE, rows);
    if (block->has_left) {
        copy_columns(own - GW_WIDE_MARGIN, chunk - 1, materials,
                     index + GW_CHUNK_SIDE - GW_WIDE_MARGIN, GW_WIDE_MARGIN, rows);
    }
    if (block->has_right) {
        copy_columns(own + GW_CHUNK_SIDE, chunk + 1, materials, index, GW_WIDE_MARGIN, rows);
    }
    return rows;
}

void gw_gather_wide_rows(gw_wide_block *block, gw_wide_samples *into, gw_row_box rows)
{
    uint64_t wanted = gw_bits_between(rows.min_y + GW_WIDE_MARGIN, rows.max_y + GW_WIDE_MARGIN);
    for (int z = rows.min_z; z < rows.max_z; z++) {
        uint64_t *gathered = &into->gathered[z + GW_WIDE_MARGIN];
        for (uint64_t missing; (missing = wanted & ~*gathered) != 0;) {
            int first = gw_lowest_bit(missing);
            int count = gather_run(block, into, first - GW_WIDE_MARGIN, z,
                                   gw_lowest_bit(~(missing >> first)));
            *gathered |= gw_bits_between(first, first + count);
        }
    }
}
