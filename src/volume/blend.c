#include "volume/blend.h"

#include "base/bits.h"
#include "base/sort.h"
#include "base/tasks.h"

enum {
    FULL_STRENGTH = 256
};

gw_interval gw_bound_distance(double depth, gw_ijk_box box)
{
    double radius = gw_length3(gw_sub3(gw_voxel_center(box.min), gw_middle_of_box(box)));
    return (gw_interval){depth - radius, depth + radius};
}

static gw_interval depths_in(const gw_depth_field *field, gw_ijk_box box)
{
    return field->bound ? field->bound(field->shape, box) : (gw_interval){-INFINITY, INFINITY};
}

bool gw_blend_reaches(const gw_volume *volume, int id, const gw_blend *blend)
{
    const gw_voxel_chunk *chunk = &volume->chunks[id];
    gw_ijk_box box = gw_ijk_box_common(gw_chunk_box(volume, id), blend->field.box);
    bool is_air = !chunk->voxels && chunk->uniform.density == 0;
    return !gw_ijk_box_empty(box) && (!is_air || blend->mode == GW_BLEND_ADD) &&
           depths_in(&blend->field, box).high > -GW_DENSITY_REACH;
}

// A chunk's row. Each pass over one has no branches, so that the compiler can use vectors.
typedef struct voxel_row {
    uint8_t density[GW_CHUNK_SIDE], material[GW_CHUNK_SIDE];
} voxel_row;

// Returns false if all are 0.
static bool find_densities(uint8_t densities[GW_CHUNK_SIDE], const float depths[GW_CHUNK_SIDE])
{
    uint8_t any = 0;
    for (int x = 0; x < GW_CHUNK_SIDE; x++) {
        float density = GW_SOLID_DENSITY + GW_DENSITY_STEPS * depths[x];
        density = density < GW_FULL_DENSITY ? density : GW_FULL_DENSITY;
        densities[x] = (uint8_t)(int)(density > 0 ? density : 0);
        any |= densities[x];
    }
    return any;
}

// Where the shape's density is 0, no mode does anything.
static void withhold(uint8_t shape[GW_CHUNK_SIDE], const voxel_row *old, const bool *spared,
                     uint32_t allowed)
{
    for (uint32_t barred = ~allowed; barred; barred &= barred - 1) {
        shape[gw_lowest_bit(barred)] = 0;
    }
    for (int x = 0; spared && x < GW_CHUNK_SIDE; x++) {
        shape[x] =
            (spared[old->material[x]] & (old->density[x] >= GW_SOLID_DENSITY)) ? 0 : shape[x];
    }
}

static void add_to_row(voxel_row *row, const uint8_t *shape, const uint8_t *materials,
                       uint16_t strength)
{
    uint8_t covers = strength == FULL_STRENGTH ? GW_SOLID_DENSITY : 0;
    for (int x = 0; x < GW_CHUNK_SIDE; x++) {
        uint8_t old = row->density[x];
        uint8_t gap = (uint8_t)((shape[x] > old ? shape[x] : old) - old);
        uint8_t now = row->density[x] = (uint8_t)(old + ((uint16_t)(gap * strength) >> 8));
        uint8_t is_new = (uint8_t)(((now & ~old) | (shape[x] & covers)) & GW_SOLID_DENSITY);
        uint8_t material = materials[x];
        row->material[x] = is_new ? material : row->material[x];
    }
}

static void carve_row(voxel_row *row, const uint8_t *shape, uint16_t strength)
{
    for (int x = 0; x < GW_CHUNK_SIDE; x++) {
        uint8_t old = row->density[x];
        uint8_t left = (uint8_t)(GW_FULL_DENSITY - shape[x]);
        uint8_t gap = (uint8_t)(old - (left < old ? left : old));
        row->density[x] = (uint8_t)(old - ((uint16_t)(gap * strength) >> 8));
        row->material[x] = row->density[x] >= GW_SOLID_DENSITY ? row->material[x] : 0;
    }
}

static void paint_row(voxel_row *row, const uint8_t *shape, const uint8_t *materials)
{
    for (int x = 0; x < GW_CHUNK_SIDE; x++) {
        uint8_t material = materials[x];
        row->material[x] =
            shape[x] & row->density[x] & GW_SOLID_DENSITY ? material : row->material[x];
    }
}

static uint32_t differences(const voxel_row *a, const voxel_row *b)
{
    uint8_t differs[GW_CHUNK_SIDE];
    for (int x = 0; x < GW_CHUNK_SIDE; x++) {
        differs[x] = (a->density[x] ^ b->density[x]) | (a->material[x] ^ b->material[x]) ? 0x80 : 0;
    }
    uint32_t bits = 0;
    for (int x = 0; x < GW_CHUNK_SIDE; x += 8) {
        bits |= (uint32_t)gw_top_bits_of_eight(differs + x) << x;
    }
    return bits;
}

static bool has_solid(const voxel_row *row)
{
    static const uint8_t air[GW_CHUNK_SIDE];
    return memcmp(row->density, air, sizeof air) != 0;
}

// Returns a bit for each voxel that changed.
static uint32_t blend_row(gw_voxels *voxels, gw_ijk first, int count, const gw_blend *blend,
                          uint32_t allowed)
{
    int start = gw_index_in_chunk((gw_ijk){0, first.y, first.z});
    voxel_row old;
    memcpy(old.density, voxels->density + start, sizeof old.density);
    memcpy(old.material, voxels->material + start, sizeof old.material);
    if (blend->mode != GW_BLEND_ADD && !has_solid(&old)) {
        return 0;
    }
    float depths[GW_CHUNK_SIDE];
    for (int x = 0; x < GW_CHUNK_SIDE; x++) {
        depths[x] = -GW_DENSITY_REACH;
    }
    blend->field.fill_row(blend->field.shape, first, count, depths + first.x % GW_CHUNK_SIDE);
    uint8_t shape[GW_CHUNK_SIDE];
    if (!find_densities(shape, depths)) {
        return 0;
    }
    withhold(shape, &old, blend->spared, allowed);
    uint8_t materials[GW_CHUNK_SIDE];
    memset(materials, blend->material, sizeof materials);
    if (blend->fill_materials) {
        blend->fill_materials(blend->field.shape, first, count,
                              materials + first.x % GW_CHUNK_SIDE);
    }
    voxel_row row = old;
    uint16_t strength = (uint16_t)(blend->strength * FULL_STRENGTH);
    if (blend->mode == GW_BLEND_ADD) {
        add_to_row(&row, shape, materials, strength);
    } else if (blend->mode == GW_BLEND_CARVE) {
        carve_row(&row, shape, strength);
    } else {
        paint_row(&row, shape, materials);
    }
    memcpy(voxels->density + start, row.density, sizeof row.density);
    memcpy(voxels->material + start, row.material, sizeof row.material);
    return differences(&old, &row);
}

int gw_blend_voxels(gw_volume *volume, int id, const gw_blend *blend, uint32_t *changed)
{
    gw_ijk_box box = gw_ijk_box_common(gw_chunk_box(volume, id), blend->field.box);
    int count = 0;
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            gw_ijk first = {box.min.x, y, z};
            int row = gw_index_in_chunk(first) / GW_CHUNK_SIDE;
            uint32_t allowed = blend->zone ? blend->zone[gw_zone_word(volume, first)] : UINT32_MAX;
            uint32_t bits = allowed ? blend_row(volume->chunks[id].voxels, first,
                                                box.max.x - box.min.x, blend, allowed)
                                    : 0;
            if (changed) {
                changed[row] = bits;
                count += gw_count_bits(bits);
            }
        }
    }
    return count;
}

static bool replaces_chunk(const gw_volume *volume, int id, const gw_blend *blend)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    gw_ijk_box common = gw_ijk_box_common(box, blend->field.box);
    return blend->mode != GW_BLEND_PAINT && blend->strength == 1 && !blend->zone &&
           !blend->spared && !blend->fill_materials && memcmp(&box, &common, sizeof box) == 0 &&
           depths_in(&blend->field, box).low > GW_DENSITY_REACH;
}

typedef struct blending {
    gw_volume *volume;
    const gw_blend *blends;
    GW_ARRAY(gw_keyed) visits; // a chunk, and a blend that is near it
    gw_span_array chunks;      // of the visits
} blending;

static void blend_chunk(gw_arena *arena, void *context, int index)
{
    const blending *work = context;
    gw_span span = work->chunks.items[index];
    int id = (int)work->visits.items[span.first].key;
    for (int i = span.first; i < span.first + span.count; i++) {
        const gw_blend *blend = &work->blends[work->visits.items[i].index];
        if (replaces_chunk(work->volume, id, blend)) {
            gw_voxel full = {GW_FULL_DENSITY, blend->material};
            gw_set_uniform_chunk(work->volume, id,
                                 blend->mode == GW_BLEND_ADD ? full : (gw_voxel){0, 0});
        } else if (gw_blend_reaches(work->volume, id, blend)) {
            gw_open_chunk(arena, work->volume, id);
            gw_blend_voxels(work->volume, id, blend, NULL);
        }
    }
    gw_settle_chunk(work->volume, id);
    gw_count_crossings(&work->volume->chunks[id]);
}

void gw_blend_all(gw_arena *arena, gw_volume *volume, const gw_blend *blends, int count)
{
    gw_arena *scratch = gw_arena_open(arena);
    blending work = {.volume = volume, .blends = blends};
    for (int i = 0; i < count; i++) {
        gw_int_array near = gw_chunks_near(scratch, volume, blends[i].field.box, 0);
        for (int k = 0; k < near.count; k++) {
            GW_PUSH(scratch, work.visits, (gw_keyed){(uint64_t)near.items[k], i});
        }
    }
    gw_sort_keyed(scratch, work.visits.items, work.visits.count);
    for (int i = 0; i < work.visits.count; i++) {
        if (i == 0 || work.visits.items[i].key != work.visits.items[i - 1].key) {
            GW_PUSH(scratch, work.chunks, (gw_span){i, 0});
        }
        work.chunks.items[work.chunks.count - 1].count++;
    }
    gw_run_tasks(scratch, work.chunks.count, blend_chunk, &work);
    gw_check_surface_size(arena, volume);
    gw_arena_close(scratch);
}
