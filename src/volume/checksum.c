// A volume's checksum. Saved volumes hold it, so it must never change.
#include "base/bits.h"
#include "math/random.h"
#include "volume/volume.h"

static uint64_t mix_in(uint64_t sum, uint64_t word)
{
    return gw_mix_bits(sum + word + UINT64_C(0x9E3779B97F4A7C15));
}

// The words of a row are mixed apart, so that the processor need not wait for each in turn.
static uint64_t row_sum(const uint8_t *bytes, int width)
{
    uint8_t row[GW_CHUNK_SIDE] = {0};
    memcpy(row, bytes, (size_t)width);
    uint64_t sum = 0;
    for (int i = 0; i < GW_CHUNK_SIDE; i += 8) {
        sum += mix_in(gw_mix_bits((uint64_t)i), gw_little_endian_word(row + i));
    }
    return sum;
}

static uint64_t chunk_sum(const gw_volume *volume, int id)
{
    gw_voxel voxel;
    if (gw_chunk_is_uniform(volume, id, &voxel)) {
        return (uint64_t)voxel.density << 8 | voxel.material;
    }
    const gw_voxels *voxels = volume->chunks[id].voxels;
    gw_ijk_box box = gw_chunk_box(volume, id);
    uint64_t sum = 0;
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            int row = gw_index_in_chunk((gw_ijk){0, y, z});
            sum = mix_in(sum, row_sum(voxels->density + row, box.max.x - box.min.x));
            sum = mix_in(sum, row_sum(voxels->material + row, box.max.x - box.min.x));
        }
    }
    return sum;
}

uint64_t gw_volume_checksum(const gw_volume *volume)
{
    gw_ijk size = volume->size;
    uint64_t sum = mix_in(0, (uint64_t)size.x << 40 | (uint64_t)size.y << 20 | (uint64_t)size.z);
    for (int id = 0; id < volume->chunk_count; id++) {
        sum = mix_in(sum, chunk_sum(volume, id));
    }
    return sum;
}
