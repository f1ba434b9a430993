// A volume's delta has each changed chunk as the exclusive or of its two states, which is runs of
// zeros but for the craters.
#include "store/delta/frame.h"
#include "store/volume_file.h"
#include "volume/snapshot.h"

static void combine(gw_voxels *voxels, const gw_voxels *other, int count)
{
    for (int i = 0; i < count; i++) {
        voxels->density[i] ^= other->density[i];
        voxels->material[i] ^= other->material[i];
    }
}

typedef struct write_call {
    const gw_volume *volume;
    const gw_volume_snapshot *from, *to;
    gw_bytes *result;
} write_call;

static uint64_t checksum_of(gw_arena *scratch, const gw_volume *volume, gw_pages chunks)
{
    gw_volume *earlier = GW_COPY(scratch, gw_volume, volume, 1);
    earlier->chunks = GW_ALLOC(scratch, gw_voxel_chunk, volume->chunk_count);
    for (int id = 0; id < volume->chunk_count; id++) {
        earlier->chunks[id] = gw_voxels_of_slot(gw_slot_at(chunks, id));
    }
    return gw_volume_checksum(earlier);
}

static void write_delta(gw_arena *arena, void *context)
{
    write_call *call = context;
    const gw_volume *volume = call->volume;
    gw_check_volume_snapshot(arena, volume, call->from);
    gw_check_volume_snapshot(arena, volume, call->to);
    gw_arena *scratch = gw_arena_open(arena);
    gw_buffer buffer =
        gw_begin_delta(arena, GW_VOLUME_DELTA, checksum_of(scratch, volume, call->from->chunks));

    gw_slot_changes chunks = gw_compare_pages(scratch, call->from->chunks, call->to->chunks);
    gw_voxels *packed = GW_ALLOC(scratch, gw_voxels, 2);
    gw_put_number(&buffer, (uint64_t)chunks.count);
    for (int i = 0, last = -1; i < chunks.count; i++) {
        gw_voxel_chunk states[] = {gw_voxels_of_slot(chunks.items[i].from),
                                   gw_voxels_of_slot(chunks.items[i].to)};
        gw_ijk_box box = gw_chunk_box(volume, chunks.items[i].index);
        gw_pack_voxels(&states[0], box, &packed[0]);
        gw_pack_voxels(&states[1], box, &packed[1]);
        combine(&packed[0], &packed[1], gw_voxel_count(box));
        gw_put_next_index(&buffer, &last, chunks.items[i].index);
        gw_put_runs(&buffer, packed->density, gw_voxel_count(box));
        gw_put_runs(&buffer, packed->material, gw_voxel_count(box));
    }
    gw_slot_changes fallen = gw_compare_pages(scratch, call->from->fallen, call->to->fallen);
    gw_put_number(&buffer, (uint64_t)fallen.count);
    for (int i = 0, last = -1; i < fallen.count; i++) {
        gw_put_next_index(&buffer, &last, fallen.items[i].index);
        gw_put_number(&buffer, fallen.items[i].to.value);
    }
    gw_bytes delta = gw_finish_delta(&buffer);
    call->result = gw_publish(arena, &delta, sizeof delta);
}

gw_bytes *gw_write_volume_delta(const gw_volume *volume, const gw_volume_snapshot *from,
                                const gw_volume_snapshot *to, gw_error *error)
{
    write_call call = {volume, from, to, NULL};
    gw_run(&volume->host, error, write_delta, &call);
    return call.result;
}

typedef struct apply_call {
    gw_volume *volume;
    gw_bytes delta;
    gw_volume_report *result;
} apply_call;

// The new voxels are staged in an empty volume of the same size, which goes with the scratch arena.
static gw_slot_changes take_chunks(gw_binary_reader *reader, const gw_volume *volume)
{
    gw_volume *staged = gw_begin_volume(reader->scratch, volume->size);
    staged->material_count = volume->material_count;
    gw_voxels *packed = GW_ALLOC(reader->scratch, gw_voxels, 2);
    gw_slot_changes changes = {0};
    for (int left = gw_take_count(reader), last = -1; left > 0; left--) {
        int id = gw_take_next_index(reader, &last, volume->chunk_count);
        gw_ijk_box box = gw_chunk_box(volume, id);
        gw_take_runs(reader, packed->density, (size_t)gw_voxel_count(box));
        gw_take_runs(reader, packed->material, (size_t)gw_voxel_count(box));
        gw_pack_voxels(&volume->chunks[id], box, &packed[1]);
        combine(&packed[0], &packed[1], gw_voxel_count(box));
        gw_unpack_voxels(reader, staged, id, packed);
        GW_PUSH(reader->scratch, changes,
                (gw_slot_change){id, .to = gw_slot_of_voxels(staged->chunks[id])});
    }
    gw_check_surface_size(reader->scratch, staged);
    return changes;
}

static void apply_delta(gw_arena *arena, void *context)
{
    apply_call *call = context;
    gw_volume *volume = call->volume;
    gw_binary_reader reader = gw_open_delta(gw_arena_open(arena), call->delta, GW_VOLUME_DELTA,
                                            gw_volume_checksum(volume));
    gw_slot_changes chunks = take_chunks(&reader, volume);
    gw_slot_changes fallen = {0};
    for (int left = gw_take_count(&reader), last = -1; left > 0; left--) {
        int entity = gw_take_next_index(&reader, &last, volume->entity_count);
        bool has_fallen = gw_take_index(&reader, 2);
        if (has_fallen != volume->fallen[entity]) {
            GW_PUSH(reader.scratch, fallen, (gw_slot_change){entity, .to.value = has_fallen});
        }
    }
    gw_close_delta(&reader);
    call->result = gw_replace_voxels(arena, volume, chunks, fallen);
}

gw_volume_report *gw_apply_volume_delta(gw_volume *volume, gw_bytes delta, gw_error *error)
{
    apply_call call = {volume, delta, NULL};
    gw_run(&volume->host, error, apply_delta, &call);
    return call.result;
}
