// Keeps a volume's chunks.
#include "volume/volume.h"

#include "base/limits.h"
#include "base/tasks.h"
#include "volume/cases.h"

gw_ijk gw_checked_volume_size(gw_arena *arena, gw_xyz size, gw_place place)
{
    const double sides[] = {size.x, size.y, size.z};
    double stored = 1;
    for (int i = 0; i < 3; i++) {
        if (!(sides[i] >= 1 && sides[i] <= GW_MOST_VOLUME_SIDE) || sides[i] != floor(sides[i])) {
            gw_fail(arena, GW_BAD_INPUT, place,
                    "\"size\" is impossible; give three whole numbers from 1 to %d",
                    GW_MOST_VOLUME_SIDE);
        }
        stored *= ceil(sides[i] / GW_CHUNK_SIDE) * GW_CHUNK_SIDE;
    }
    if (stored > gw_limits_of(arena)->voxels) {
        gw_fail(arena, GW_OVER_LIMIT, place,
                "\"size\" is over the limit of %d voxels; make it smaller" GW_OR_RAISE(voxels),
                gw_limits_of(arena)->voxels);
    }
    return (gw_ijk){(int)size.x, (int)size.y, (int)size.z};
}

static void release(void *resource)
{
    gw_volume *volume = resource;
    for (int id = 0; id < volume->chunk_count; id++) {
        gw_heap_free(&volume->host.allocator, volume->chunks[id].voxels);
    }
    gw_free_page_table(&volume->host.allocator, &volume->chunk_history);
    gw_free_page_table(&volume->host.allocator, &volume->fallen_history);
    gw_heap_free(&volume->host.allocator, volume->identity);
}

static int chunks_along(int voxels)
{
    return (voxels + GW_CHUNK_SIDE - 1) / GW_CHUNK_SIDE;
}

gw_volume *gw_begin_volume(gw_arena *arena, gw_ijk size)
{
    gw_volume *volume = gw_alloc_result(arena, sizeof *volume);
    gw_ijk along = {chunks_along(size.x), chunks_along(size.y), chunks_along(size.z)};
    volume->host = gw_lasting_host(arena);
    volume->size = size;
    volume->chunks_along = along;
    volume->chunk_count = along.x * along.y * along.z;
    volume->chunks = GW_ZEROED(arena, gw_voxel_chunk, volume->chunk_count);
    gw_derive_cube_cases(volume->cases);
    gw_arena_defer(arena, release, volume);
    return volume;
}

typedef struct copying {
    gw_volume *volume;
    const gw_volume *source;
} copying;

static void copy_chunks(gw_arena *arena, void *context, int task)
{
    const copying *work = context;
    gw_allocator ours = work->volume->host.allocator;
    gw_allocator theirs = work->source->host.allocator;
    gw_span ids = gw_chunks_of_task(work->volume, task);
    for (int id = ids.first; id < ids.first + ids.count; id++) {
        gw_voxel_chunk *chunk = &work->volume->chunks[id];
        const gw_voxel_chunk *original = &work->source->chunks[id];
        if (gw_chunk_is_uniform(work->source, id, &chunk->uniform)) {
            continue;
        }
        chunk->crossings = original->crossings;
        if (ours.resize == theirs.resize && ours.context == theirs.context) {
            chunk->voxels = gw_heap_share(original->voxels);
        } else {
            chunk->voxels = gw_heap_alloc(arena, sizeof(gw_voxels));
            *chunk->voxels = *original->voxels;
        }
    }
}

void gw_copy_voxels(gw_arena *arena, gw_volume *volume, const gw_volume *source)
{
    gw_run_tasks(arena, gw_chunk_task_count(volume), copy_chunks, &(copying){volume, source});
}

gw_voxels *gw_open_chunk(gw_arena *arena, gw_volume *volume, int id)
{
    gw_voxel_chunk *chunk = &volume->chunks[id];
    if (!chunk->voxels) {
        chunk->voxels = gw_heap_alloc(arena, sizeof(gw_voxels));
        memset(chunk->voxels->density, chunk->uniform.density, GW_CHUNK_VOXELS);
        memset(chunk->voxels->material, chunk->uniform.material, GW_CHUNK_VOXELS);
    } else if (gw_heap_is_shared(chunk->voxels)) {
        gw_voxels *copy = gw_heap_alloc(arena, sizeof *copy);
        *copy = *chunk->voxels;
        gw_heap_free(&volume->host.allocator, chunk->voxels);
        chunk->voxels = copy;
    }
    gw_mark_slot(&volume->chunk_history, id);
    return chunk->voxels;
}

void gw_set_uniform_chunk(gw_volume *volume, int id, gw_voxel voxel)
{
    gw_heap_free(&volume->host.allocator, volume->chunks[id].voxels);
    volume->chunks[id] = (gw_voxel_chunk){NULL, voxel, 0};
}

bool gw_chunk_is_uniform(const gw_volume *volume, int id, gw_voxel *voxel)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    const gw_voxels *voxels = volume->chunks[id].voxels;
    *voxel = gw_voxel_at(volume, box.min);
    uint8_t density[GW_CHUNK_SIDE];
    uint8_t material[GW_CHUNK_SIDE];
    memset(density, voxel->density, sizeof density);
    memset(material, voxel->material, sizeof material);
    size_t width = (size_t)(box.max.x - box.min.x);
    for (int z = box.min.z; voxels && z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            int row = gw_index_in_chunk((gw_ijk){0, y, z});
            if (memcmp(voxels->density + row, density, width) != 0 ||
                memcmp(voxels->material + row, material, width) != 0) {
                return false;
            }
        }
    }
    return true;
}

void gw_settle_chunk(gw_volume *volume, int id)
{
    gw_voxel voxel;
    if (gw_chunk_is_uniform(volume, id, &voxel)) {
        gw_set_uniform_chunk(volume, id, voxel);
    }
}

void gw_count_crossings(gw_voxel_chunk *chunk)
{
    const gw_voxels *voxels = chunk->voxels;
    int count = 0;
    for (int i = 0; voxels && i < GW_CHUNK_VOXELS - GW_CHUNK_SIDE * GW_CHUNK_SIDE;
         i += GW_CHUNK_SIDE) {
        const uint8_t *row = voxels->density + i;
        uint8_t in_row = 0;
        for (int x = 0; x < GW_CHUNK_SIDE; x++) {
            int differs =
                ((row[x] ^ row[x + GW_CHUNK_SIDE * GW_CHUNK_SIDE]) & GW_SOLID_DENSITY) != 0;
            differs += ((row[x] ^ row[x + GW_CHUNK_SIDE]) & GW_SOLID_DENSITY) != 0;
            differs += ((row[x] ^ row[x + 1]) & GW_SOLID_DENSITY) != 0;
            in_row = (uint8_t)(in_row + differs);
        }
        count += in_row;
    }
    chunk->crossings = count;
}

void gw_check_surface_size(gw_arena *arena, const gw_volume *volume)
{
    int most = gw_limits_of(arena)->vertices;
    int count = 0;
    for (int id = 0; id < volume->chunk_count; id++) {
        count += volume->chunks[id].voxels ? volume->chunks[id].crossings : 0;
        if (count > most) {
            gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                    "the surface has over %d vertices; make it smaller or smoother" GW_OR_RAISE(
                        vertices),
                    most);
        }
    }
}

gw_ijk_box gw_chunk_box(const gw_volume *volume, int id)
{
    gw_ijk along = volume->chunks_along;
    gw_ijk min = {id % along.x * GW_CHUNK_SIDE, id / along.x % along.y * GW_CHUNK_SIDE,
                  id / along.x / along.y * GW_CHUNK_SIDE};
    gw_ijk max = {min.x + GW_CHUNK_SIDE, min.y + GW_CHUNK_SIDE, min.z + GW_CHUNK_SIDE};
    return gw_ijk_box_common((gw_ijk_box){min, max}, (gw_ijk_box){{0, 0, 0}, volume->size});
}

// The first voxel whose centre lies beyond a coordinate.
static int voxel_beyond(double coordinate, int count)
{
    return (int)gw_clamp(floor(coordinate + 0.5), 0, count);
}

gw_ijk_box gw_voxels_between(const gw_volume *volume, gw_xyz min, gw_xyz max)
{
    gw_ijk size = volume->size;
    return (gw_ijk_box){
        {voxel_beyond(min.x, size.x), voxel_beyond(min.y, size.y), voxel_beyond(min.z, size.z)},
        {voxel_beyond(max.x, size.x), voxel_beyond(max.y, size.y), voxel_beyond(max.z, size.z)}};
}

gw_int_array gw_chunks_near(gw_arena *arena, const gw_volume *volume, gw_ijk_box box, int margin)
{
    gw_int_array ids = {0};
    if (gw_ijk_box_empty(box)) {
        return ids;
    }
    box = gw_ijk_box_common(gw_ijk_box_widened(box, margin), (gw_ijk_box){{0, 0, 0}, volume->size});
    for (int z = box.min.z & -GW_CHUNK_SIDE; z < box.max.z; z += GW_CHUNK_SIDE) {
        for (int y = box.min.y & -GW_CHUNK_SIDE; y < box.max.y; y += GW_CHUNK_SIDE) {
            for (int x = box.min.x & -GW_CHUNK_SIDE; x < box.max.x; x += GW_CHUNK_SIDE) {
                GW_PUSH(arena, ids, gw_chunk_holding(volume, (gw_ijk){x, y, z}));
            }
        }
    }
    return ids;
}

gw_vec3 gw_volume_size(const gw_volume *volume)
{
    return (gw_vec3){(float)volume->size.x, (float)volume->size.y, (float)volume->size.z};
}
