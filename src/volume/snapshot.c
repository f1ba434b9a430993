// Snapshots of a volume share its chunks' voxels, and an edit copies a chunk that is shared before
// it writes to it.
#include "volume/snapshot.h"

#include "base/bits.h"
#include "volume/blend.h"
#include "volume/surface/remesh.h"

gw_slot gw_slot_of_voxels(gw_voxel_chunk chunk)
{
    uint64_t uniform = (uint64_t)chunk.uniform.density << 8 | chunk.uniform.material;
    return (gw_slot){chunk.voxels, chunk.voxels ? (uint64_t)chunk.crossings : uniform};
}

gw_voxel_chunk gw_voxels_of_slot(gw_slot slot)
{
    if (slot.block) {
        return (gw_voxel_chunk){.voxels = slot.block, .crossings = (int)slot.value};
    }
    return (gw_voxel_chunk){.uniform = {(uint8_t)(slot.value >> 8), (uint8_t)slot.value}};
}

static gw_slot read_chunk(gw_arena *arena, const void *volume, int id)
{
    (void)arena;
    gw_slot slot = gw_slot_of_voxels(((const gw_volume *)volume)->chunks[id]);
    gw_heap_share(slot.block);
    return slot;
}

static gw_slot read_fallen(gw_arena *arena, const void *volume, int entity)
{
    (void)arena;
    return (gw_slot){NULL, ((const gw_volume *)volume)->fallen[entity]};
}

static void update_history(gw_arena *arena, gw_volume *volume)
{
    gw_update_pages(arena, &volume->chunk_history, volume->chunk_count, read_chunk, volume);
    gw_update_pages(arena, &volume->fallen_history, volume->entity_count, read_fallen, volume);
}

typedef struct snapshot_call {
    gw_volume *volume;
    const gw_volume_snapshot *snapshot;
    void *result;
} snapshot_call;

static void take_snapshot(gw_arena *arena, void *context)
{
    snapshot_call *call = context;
    gw_volume *volume = call->volume;
    update_history(arena, volume);
    gw_volume_snapshot *snapshot = gw_alloc_result(arena, sizeof *snapshot);
    snapshot->identity = gw_keep_identity(arena, &volume->identity);
    snapshot->chunks = gw_keep_pages(arena, &volume->chunk_history);
    snapshot->fallen = gw_keep_pages(arena, &volume->fallen_history);
    call->result = gw_publish_result(snapshot);
}

gw_volume_snapshot *gw_snapshot_volume(gw_volume *volume, gw_error *error)
{
    snapshot_call call = {.volume = volume};
    gw_run(&volume->host, error, take_snapshot, &call);
    return call.result;
}

void gw_check_volume_snapshot(gw_arena *arena, const gw_volume *volume,
                              const gw_volume_snapshot *snapshot)
{
    if (!snapshot || snapshot->identity != volume->identity) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the snapshot is not one of this volume's; send another volume a delta");
    }
}

// A bit for each voxel of a row that differs between the two chunks.
static uint32_t row_difference(const gw_voxel_chunk *a, const gw_voxel_chunk *b, int row, int width)
{
    if (a->voxels && b->voxels &&
        memcmp(a->voxels->density + row, b->voxels->density + row, GW_CHUNK_SIDE) == 0 &&
        memcmp(a->voxels->material + row, b->voxels->material + row, GW_CHUNK_SIDE) == 0) {
        return 0;
    }
    uint32_t bits = 0;
    for (int x = 0; x < width; x++) {
        gw_voxel one = gw_voxel_in_chunk(a, row + x);
        gw_voxel other = gw_voxel_in_chunk(b, row + x);
        bits |= (uint32_t)(one.density != other.density || one.material != other.material) << x;
    }
    return bits;
}

// Returns how many voxels change. The chunks that watch this one have been prepared for marks.
static int replace_chunk(gw_volume *volume, int id, gw_voxel_chunk came, gw_int_array watchers)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    gw_ijk_box touched = {{box.min.x, box.max.y, box.max.z}, {box.max.x, box.min.y, box.min.z}};
    uint32_t changed[GW_CHUNK_ROWS];
    int count = 0;
    for (int z = box.min.z; z < box.max.z; z++) {
        for (int y = box.min.y; y < box.max.y; y++) {
            int row = gw_index_in_chunk((gw_ijk){0, y, z});
            uint32_t bits = row_difference(&volume->chunks[id], &came, row, box.max.x - box.min.x);
            changed[row / GW_CHUNK_SIDE] = bits;
            if (bits) {
                count += gw_count_bits(bits);
                touched.min =
                    (gw_ijk){box.min.x, gw_min(touched.min.y, y), gw_min(touched.min.z, z)};
                touched.max = (gw_ijk){box.max.x, gw_max(touched.max.y, y + 1), z + 1};
            }
        }
    }
    for (int i = 0; i < watchers.count; i++) {
        gw_mark_voxels(volume->mesh, watchers.items[i], touched, changed);
    }
    gw_heap_share(came.voxels);
    gw_heap_free(&volume->host.allocator, volume->chunks[id].voxels);
    volume->chunks[id] = came;
    gw_mark_slot(&volume->chunk_history, id);
    return count;
}

gw_volume_report *gw_replace_voxels(gw_arena *arena, gw_volume *volume, gw_slot_changes chunks,
                                    gw_slot_changes fallen)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_int_array *watchers = GW_ALLOC(scratch, gw_int_array, chunks.count);
    for (int i = 0; i < chunks.count; i++) {
        gw_ijk_box box = gw_chunk_box(volume, chunks.items[i].index);
        watchers[i] = gw_chunks_near(scratch, volume, box, GW_BLOCK_MARGIN);
        for (int w = 0; w < watchers[i].count; w++) {
            gw_prepare_marks(arena, volume->mesh, watchers[i].items[w]);
        }
    }
    const gw_entity **falling = GW_ALLOC(arena, const gw_entity *, fallen.count);
    const gw_entity **restored = GW_ALLOC(arena, const gw_entity *, fallen.count);
    gw_volume_report *report = gw_alloc_result(arena, sizeof *report);
    *report = (gw_volume_report){.fallen = falling, .restored = restored};

    for (int i = 0; i < chunks.count; i++) {
        gw_slot_change change = chunks.items[i];
        report->voxel_count +=
            replace_chunk(volume, change.index, gw_voxels_of_slot(change.to), watchers[i]);
    }
    for (int i = 0; i < fallen.count; i++) {
        int entity = fallen.items[i].index;
        volume->fallen[entity] = fallen.items[i].to.value != 0;
        gw_mark_slot(&volume->fallen_history, entity);
        if (volume->fallen[entity]) {
            falling[report->fallen_count++] = volume->entities[entity];
        } else {
            restored[report->restored_count++] = volume->entities[entity];
        }
    }
    return gw_publish_result(report);
}

static void restore(gw_arena *arena, void *context)
{
    snapshot_call *call = context;
    gw_volume *volume = call->volume;
    const gw_volume_snapshot *snapshot = call->snapshot;
    gw_check_volume_snapshot(arena, volume, snapshot);
    gw_arena *scratch = gw_arena_open(arena);
    update_history(scratch, volume);
    gw_slot_changes chunks =
        gw_compare_pages(scratch, volume->chunk_history.latest, snapshot->chunks);
    gw_slot_changes fallen =
        gw_compare_pages(scratch, volume->fallen_history.latest, snapshot->fallen);
    call->result = gw_replace_voxels(arena, volume, chunks, fallen);
    gw_adopt_pages(&volume->host.allocator, &volume->chunk_history, snapshot->chunks);
    gw_adopt_pages(&volume->host.allocator, &volume->fallen_history, snapshot->fallen);
}

gw_volume_report *gw_restore_volume(gw_volume *volume, const gw_volume_snapshot *snapshot,
                                    gw_error *error)
{
    snapshot_call call = {.volume = volume, .snapshot = snapshot};
    gw_run(&volume->host, error, restore, &call);
    return call.result;
}
