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

static inline int density_of_depth(float depth)
{
    float density = GW_SOLID_DENSITY + GW_DENSITY_STEPS * depth;
    density = density < GW_FULL_DENSITY ? density : GW_FULL_DENSITY;
    return (int)(density > 0 ? density : 0);
}

static inline gw_voxel blended(gw_voxel old, int shape, const gw_blend *blend, int strength)
{
    bool is_inside = shape >= GW_SOLID_DENSITY;
    bool was_solid = old.density >= GW_SOLID_DENSITY;
    if (blend->mode == GW_BLEND_PAINT) {
        return (gw_voxel){old.density, is_inside && was_solid ? blend->material : old.material};
    }
    bool adds = blend->mode == GW_BLEND_ADD;
    int target = adds ? gw_max(old.density, shape) : gw_min(old.density, GW_FULL_DENSITY - shape);
    int density = old.density + (target - old.density) * strength / FULL_STRENGTH;
    bool is_new = adds && (!was_solid || (is_inside && strength == FULL_STRENGTH));
    uint8_t material = is_new ? blend->material : old.material;
    return (gw_voxel){(uint8_t)density, density >= GW_SOLID_DENSITY ? material : 0};
}

// Returns a bit for each voxel that changed.
static uint32_t blend_row(gw_voxels *voxels, gw_ijk first, int count, const gw_blend *blend,
                          uint32_t allowed)
{
    float depths[GW_CHUNK_SIDE];
    blend->field.fill_row(blend->field.shape, first, count, depths);
    int strength = (int)(blend->strength * FULL_STRENGTH);
    int start = gw_index_in_chunk(first);
    uint32_t changed = 0;
    for (int i = 0; i < count; i++) {
        uint32_t bit = UINT32_C(1) << ((start + i) & (GW_CHUNK_SIDE - 1));
        if (depths[i] <= -GW_DENSITY_REACH || !(allowed & bit)) {
            continue;
        }
        gw_voxel old = {voxels->density[start + i], voxels->material[start + i]};
        if (!blend->spared || old.density < GW_SOLID_DENSITY || !blend->spared[old.material]) {
            gw_voxel now = blended(old, density_of_depth(depths[i]), blend, strength);
            voxels->density[start + i] = now.density;
            voxels->material[start + i] = now.material;
            changed |= now.density != old.density || now.material != old.material ? bit : 0;
        }
    }
    return changed;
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
           !blend->spared && memcmp(&box, &common, sizeof box) == 0 &&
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
    gw_arena_close(scratch);
}
