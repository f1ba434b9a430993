// Inside a volume: a dense table of chunks, of which the uniform ones hold no voxels.
//
// A voxel's density is its centre's depth in the solid, as floor(128 + 64 * depth), so a byte spans
// two voxels each way. The surface lies at 127.5, where no sample can. Empty voxels have material
// 0, so volumes that look the same have the same bytes.
#pragma once

#include "base/array.h"
#include "base/job.h"
#include "base/page_table.h"
#include "math/vector3.h"

#include <groundwork/volume.h>

enum {
    GW_CHUNK_SHIFT = 5,
    GW_CHUNK_SIDE = 1 << GW_CHUNK_SHIFT,
    GW_CHUNK_VOXELS = GW_CHUNK_SIDE * GW_CHUNK_SIDE * GW_CHUNK_SIDE,
    GW_SOLID_DENSITY = 128, // and above
    GW_FULL_DENSITY = 255,
    GW_DENSITY_STEPS = 64, // in a voxel of depth
    GW_DENSITY_REACH = 2,  // voxels from the surface, beyond which density is 0 or full
    GW_CHUNKS_PER_TASK = 8,
    GW_MOST_VOLUME_MATERIALS = 256,
};

typedef struct gw_ijk {
    int x, y, z;
} gw_ijk;

// From `min` up to, but not including, `max`.
typedef struct gw_ijk_box {
    gw_ijk min, max;
} gw_ijk_box;

typedef struct gw_voxel {
    uint8_t density, material;
} gw_voxel;

// x runs fastest, then y. What lies beyond the volume's size means nothing.
typedef struct gw_voxels {
    uint8_t density[GW_CHUNK_VOXELS];
    uint8_t material[GW_CHUNK_VOXELS];
} gw_voxels;

typedef struct gw_voxel_chunk {
    gw_voxels *voxels; // on the heap; NULL where all are `uniform`
    gw_voxel uniform;
    int crossings; // about how many edges the surface crosses, when they were last counted
} gw_voxel_chunk;

// How marching cubes cuts a cell, for one pattern of solid corners. See cases.h.
typedef struct gw_cube_case {
    uint32_t crossed; // a bit for each edge that the surface crosses
    uint8_t triangle_count;
    uint8_t edges[15]; // three for each triangle
} gw_cube_case;

struct gw_volume {
    gw_host host; // with its allocator filled in
    gw_ijk size, chunks_along;
    gw_voxel_chunk *chunks; // x runs fastest, then y
    int chunk_count;
    gw_cube_case cases[256];

    const gw_material *const *materials;
    int material_count;
    const gw_entity *const *entities;
    int entity_count;
    const struct gw_water *waters;
    int water_count;

    // Only in a volume that takes edits.
    bool *fallen;                    // for each entity
    int *first_entity, *next_entity; // a list for each chunk, which ends with GW_NONE
    struct gw_volume_mesh *mesh;
    gw_page_table chunk_history, fallen_history; // for snapshots
    void *identity;
    uint64_t *stale_colliders; // a bit for each chunk
    bool is_smooth;            // whether its triangles share vertices
};

// Fails the job at that place unless a volume can have the size.
gw_ijk gw_checked_volume_size(gw_arena *arena, gw_xyz size, gw_place place);

// An empty volume, with no materials yet. It goes when the arena does, and can be its result.
gw_volume *gw_begin_volume(gw_arena *arena, gw_ijk size);

// Gives an empty volume the voxels of another of its size. If the two have one allocator, they
// share each chunk until either writes to it.
void gw_copy_voxels(gw_arena *arena, gw_volume *volume, const gw_volume *source);

// The chunk's voxels, for writing. They are made if it is uniform, and copied if they are shared.
gw_voxels *gw_open_chunk(gw_arena *arena, gw_volume *volume, int id);

void gw_set_uniform_chunk(gw_volume *volume, int id, gw_voxel voxel);

// Whether all the chunk's voxels are alike, however it is stored.
bool gw_chunk_is_uniform(const gw_volume *volume, int id, gw_voxel *voxel);

// Frees the chunk's voxels if they are all alike.
void gw_settle_chunk(gw_volume *volume, int id);

void gw_count_crossings(gw_voxel_chunk *chunk);

// Fails if the counted crossings are more vertices than the limit allows.
void gw_check_surface_size(gw_arena *arena, const gw_volume *volume);

// The index of the material of that name. If there is none, fails with the nearest spelling.
int gw_material_named(gw_arena *arena, const gw_material *const *materials, int count,
                      const char *name, gw_place place);

// A level with the volume, its materials and its standing entities, and nothing else.
gw_level gw_bare_level_of_volume(gw_arena *arena, const gw_volume *volume);

// The voxels of a chunk that lie within the volume.
gw_ijk_box gw_chunk_box(const gw_volume *volume, int id);

// The voxels of the volume whose centres lie between two corners.
gw_ijk_box gw_voxels_between(const gw_volume *volume, gw_xyz min, gw_xyz max);

// The chunks that hold any voxel within `margin` of a box.
gw_int_array gw_chunks_near(gw_arena *arena, const gw_volume *volume, gw_ijk_box box, int margin);

// Work on all chunks is cut into tasks of a few each.
static inline int gw_chunk_task_count(const gw_volume *volume)
{
    return (volume->chunk_count + GW_CHUNKS_PER_TASK - 1) / GW_CHUNKS_PER_TASK;
}

static inline gw_span gw_chunks_of_task(const gw_volume *volume, int task)
{
    int first = task * GW_CHUNKS_PER_TASK;
    return (gw_span){first, gw_min(GW_CHUNKS_PER_TASK, volume->chunk_count - first)};
}

static inline bool gw_ijk_box_empty(gw_ijk_box box)
{
    return box.min.x >= box.max.x || box.min.y >= box.max.y || box.min.z >= box.max.z;
}

static inline int gw_voxel_count(gw_ijk_box box)
{
    return (box.max.x - box.min.x) * (box.max.y - box.min.y) * (box.max.z - box.min.z);
}

static inline gw_ijk_box gw_ijk_box_common(gw_ijk_box a, gw_ijk_box b)
{
    return (gw_ijk_box){
        {gw_max(a.min.x, b.min.x), gw_max(a.min.y, b.min.y), gw_max(a.min.z, b.min.z)},
        {gw_min(a.max.x, b.max.x), gw_min(a.max.y, b.max.y), gw_min(a.max.z, b.max.z)}};
}

// The least box that holds both. The first may be empty.
static inline gw_ijk_box gw_ijk_box_round(gw_ijk_box a, gw_ijk_box b)
{
    gw_ijk_box both = {
        {gw_min(a.min.x, b.min.x), gw_min(a.min.y, b.min.y), gw_min(a.min.z, b.min.z)},
        {gw_max(a.max.x, b.max.x), gw_max(a.max.y, b.max.y), gw_max(a.max.z, b.max.z)}};
    return gw_ijk_box_empty(a) ? b : both;
}

static inline gw_ijk_box gw_ijk_box_widened(gw_ijk_box box, int margin)
{
    return (gw_ijk_box){{box.min.x - margin, box.min.y - margin, box.min.z - margin},
                        {box.max.x + margin, box.max.y + margin, box.max.z + margin}};
}

static inline gw_xyz gw_voxel_center(gw_ijk at)
{
    return (gw_xyz){at.x + 0.5, at.y + 0.5, at.z + 0.5};
}

static inline bool gw_volume_holds(const gw_volume *volume, gw_ijk at)
{
    return (unsigned)at.x < (unsigned)volume->size.x && (unsigned)at.y < (unsigned)volume->size.y &&
           (unsigned)at.z < (unsigned)volume->size.z;
}

static inline gw_voxel gw_voxel_in_chunk(const gw_voxel_chunk *chunk, int index)
{
    return chunk->voxels ? (gw_voxel){chunk->voxels->density[index], chunk->voxels->material[index]}
                         : chunk->uniform;
}

// These three take a voxel that the volume holds.
static inline int gw_chunk_holding(const gw_volume *volume, gw_ijk at)
{
    int row = (at.z >> GW_CHUNK_SHIFT) * volume->chunks_along.y + (at.y >> GW_CHUNK_SHIFT);
    return row * volume->chunks_along.x + (at.x >> GW_CHUNK_SHIFT);
}

static inline int gw_index_in_chunk(gw_ijk at)
{
    const int mask = GW_CHUNK_SIDE - 1;
    return ((at.z & mask) * GW_CHUNK_SIDE + (at.y & mask)) * GW_CHUNK_SIDE + (at.x & mask);
}

static inline gw_voxel gw_voxel_at(const gw_volume *volume, gw_ijk at)
{
    return gw_voxel_in_chunk(&volume->chunks[gw_chunk_holding(volume, at)], gw_index_in_chunk(at));
}

// A sample outside the volume is as far out of the solid as the nearest voxel is in it. That puts
// the surface exactly on the volume's side.
static inline uint8_t gw_mirrored_density(uint8_t density)
{
    return density < GW_SOLID_DENSITY ? density : (uint8_t)(GW_FULL_DENSITY - density);
}

// At any sample, within the volume or not.
static inline uint8_t gw_density_at(const gw_volume *volume, gw_ijk at)
{
    if (gw_volume_holds(volume, at)) {
        return gw_voxel_at(volume, at).density;
    }
    gw_ijk size = volume->size;
    gw_ijk nearest = {gw_max(0, gw_min(at.x, size.x - 1)), gw_max(0, gw_min(at.y, size.y - 1)),
                      gw_max(0, gw_min(at.z, size.z - 1))};
    return gw_mirrored_density(gw_voxel_at(volume, nearest).density);
}
