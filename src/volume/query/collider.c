// A chunk's triangles for a physics engine: plain marching cubes, with a point on each edge that
// the surface crosses. They are made on demand, so a server that draws nothing keeps no mesh.
#include "volume/query/collider.h"

#include "base/bits.h"
#include "volume/block.h"
#include "volume/cases.h"

#include <groundwork/character.h>

// The samples at the corners of a chunk's cells. Those at the volume's low sides begin outside it.
static gw_ijk_box samples_of(const gw_volume *volume, int id)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    return (gw_ijk_box){
        {box.min.x - (box.min.x == 0), box.min.y - (box.min.y == 0), box.min.z - (box.min.z == 0)},
        {box.max.x + 1, box.max.y + 1, box.max.z + 1}};
}

void gw_begin_colliders(gw_arena *arena, gw_volume *volume)
{
    volume->stale_colliders = GW_ZEROED(arena, uint64_t, (volume->chunk_count + 63) / 64);
    for (int id = 0; id < volume->chunk_count; id++) {
        volume->stale_colliders[id / 64] |= (uint64_t)gw_chunk_may_have_surface(volume, id)
                                            << id % 64;
    }
}

void gw_mark_collider(const gw_volume *volume, int id, gw_ijk_box box, const uint32_t *changed)
{
    uint64_t *word = &volume->stale_colliders[id / 64];
    uint64_t bit = UINT64_C(1) << id % 64;
    int start = box.min.x & -GW_CHUNK_SIDE;
    box = gw_ijk_box_common(box, samples_of(volume, id));
    if (gw_ijk_box_empty(box)) {
        return;
    }
    uint64_t used = gw_bits_between(box.min.x - start, box.max.x - start);
    for (int z = box.min.z; z < box.max.z && !(*word & bit); z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            *word |= used & changed[gw_index_in_chunk((gw_ijk){0, y, z}) / GW_CHUNK_SIDE] ? bit : 0;
        }
    }
}

typedef struct changes_call {
    gw_volume *volume;
    gw_changed_chunks *result;
} changes_call;

static void take_changes(gw_arena *arena, void *context)
{
    changes_call *call = context;
    uint64_t *stale = call->volume->stale_colliders;
    int word_count = (call->volume->chunk_count + 63) / 64;
    gw_int_array ids = {0};
    for (int i = 0; i < word_count; i++) {
        for (uint64_t bits = stale[i]; bits; bits &= bits - 1) {
            GW_PUSH(arena, ids, 64 * i + gw_lowest_bit(bits));
        }
    }
    gw_changed_chunks changes = {ids.items, ids.count};
    call->result = gw_publish(arena, &changes, sizeof changes);
    memset(stale, 0, (size_t)word_count * sizeof *stale);
}

gw_changed_chunks *gw_take_changed_chunks(gw_volume *volume, gw_error *error)
{
    changes_call call = {volume, NULL};
    gw_run(&volume->host, error, take_changes, &call);
    return call.result;
}

typedef struct cutter {
    const gw_volume *volume;
    gw_ijk_box samples; // in the block's coordinates
    gw_sample_block block;
    uint32_t *point_on_edge; // three for each sample; set only where the surface crosses
    GW_ARRAY(gw_vec3) points;
    GW_ARRAY(uint8_t) point_materials, materials;
    GW_ARRAY(uint32_t) indices;
} cutter;

static void add_point(gw_arena *arena, cutter *cut, int sample, int axis)
{
    const uint8_t *low = cut->block.density + sample;
    gw_ijk at = gw_sample_place(&cut->block, (unsigned)sample);
    gw_ijk solid_end = gw_step_along(at, axis, *low < GW_SOLID_DENSITY);
    cut->point_on_edge[3 * sample + axis] = (uint32_t)cut->points.count;
    GW_PUSH(arena, cut->points,
            gw_crossing_point(at, axis, gw_crossing_share(*low, low[gw_block_stride(axis)])));
    GW_PUSH(arena, cut->point_materials, gw_voxel_at(cut->volume, solid_end).material);
}

static void add_points(gw_arena *arena, cutter *cut, int axis)
{
    gw_ijk min = cut->samples.min;
    gw_ijk max = gw_step_along(cut->samples.max, axis, -1);
    for (int z = min.z; z < max.z; z++) {
        for (int row = z * GW_BLOCK_SIDE + min.y; row < z * GW_BLOCK_SIDE + max.y; row++) {
            uint64_t bits = gw_bits_between(min.x, max.x) & gw_crossings(&cut->block, row, axis);
            for (; bits; bits &= bits - 1) {
                add_point(arena, cut, row * GW_ROW_LENGTH + gw_lowest_bit(bits), axis);
            }
        }
    }
}

static int corner_sample(int sample, int corner)
{
    gw_ijk step = gw_cell_corner((gw_ijk){0, 0, 0}, corner);
    return sample + step.x + step.y * gw_block_stride(1) + step.z * gw_block_stride(2);
}

static void add_cell(gw_arena *arena, cutter *cut, int sample)
{
    int solid = 0;
    for (int corner = 0; corner < 8; corner++) {
        solid |= (cut->block.density[corner_sample(sample, corner)] >= GW_SOLID_DENSITY) << corner;
    }
    const gw_cube_case *pattern = &cut->volume->cases[solid];
    for (int t = 0; t < pattern->triangle_count; t++) {
        uint8_t materials[3];
        for (int k = 0; k < 3; k++) {
            int edge = pattern->edges[3 * t + k];
            int low = corner_sample(sample, gw_edge_corner(edge));
            uint32_t point = cut->point_on_edge[3 * low + gw_edge_axis(edge)];
            materials[k] = cut->point_materials.items[point];
            GW_PUSH(arena, cut->indices, point);
        }
        GW_PUSH(arena, cut->materials,
                gw_commonest_material(materials[0], materials[1], materials[2]));
    }
}

static void add_triangles(gw_arena *arena, cutter *cut)
{
    gw_ijk min = cut->samples.min;
    gw_ijk max = cut->samples.max;
    for (int z = min.z; z < max.z - 1; z++) {
        for (int row = z * GW_BLOCK_SIDE + min.y; row < z * GW_BLOCK_SIDE + max.y - 1; row++) {
            const uint64_t *solid = cut->block.solid + row;
            uint64_t any = solid[0] | solid[1] | solid[GW_BLOCK_SIDE] | solid[GW_BLOCK_SIDE + 1];
            uint64_t all = solid[0] & solid[1] & solid[GW_BLOCK_SIDE] & solid[GW_BLOCK_SIDE + 1];
            uint64_t mixed = (any | any >> 1) & ~(all & all >> 1);
            for (mixed &= gw_bits_between(min.x, max.x - 1); mixed; mixed &= mixed - 1) {
                add_cell(arena, cut, row * GW_ROW_LENGTH + gw_lowest_bit(mixed));
            }
        }
    }
}

typedef struct collider_call {
    const gw_volume *volume;
    int id;
    gw_chunk_collider *result;
} collider_call;

static gw_chunk_collider cut_chunk(gw_arena *arena, const gw_volume *volume, int id)
{
    gw_arena *scratch = gw_arena_open(arena);
    cutter *cut = GW_ZEROED(scratch, cutter, 1);
    cut->volume = volume;
    cut->point_on_edge = GW_ALLOC(scratch, uint32_t, 3 * GW_BLOCK_SAMPLES);
    gw_gather_block(&cut->block, volume, id, GW_ALL_ROWS);
    gw_ijk_box box = samples_of(volume, id);
    gw_ijk origin = cut->block.origin;
    cut->samples = (gw_ijk_box){{box.min.x - origin.x, box.min.y - origin.y, box.min.z - origin.z},
                                {box.max.x - origin.x, box.max.y - origin.y, box.max.z - origin.z}};
    for (int axis = 0; axis < 3; axis++) {
        add_points(scratch, cut, axis);
    }
    add_triangles(scratch, cut);
    gw_chunk_collider collider = {
        .id = id,
        .points = GW_COPY(arena, gw_vec3, cut->points.items, cut->points.count),
        .point_count = cut->points.count,
        .indices = GW_COPY(arena, uint32_t, cut->indices.items, cut->indices.count),
        .materials = GW_COPY(arena, uint8_t, cut->materials.items, cut->materials.count),
        .triangle_count = cut->materials.count,
    };
    gw_arena_close(scratch);
    return collider;
}

static void make_collider(gw_arena *arena, void *context)
{
    collider_call *call = context;
    const gw_volume *volume = call->volume;
    if (call->id < 0 || call->id >= volume->chunk_count) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "there is no chunk %d; give one below %d",
                call->id, volume->chunk_count);
    }
    gw_chunk_collider collider = gw_chunk_may_have_surface(volume, call->id)
                                     ? cut_chunk(arena, volume, call->id)
                                     : (gw_chunk_collider){.id = call->id};
    call->result = gw_publish(arena, &collider, sizeof collider);
}

gw_chunk_collider *gw_make_chunk_collider(const gw_volume *volume, int id, gw_error *error)
{
    collider_call call = {volume, id, NULL};
    gw_run(&volume->host, error, make_collider, &call);
    return call.result;
}
