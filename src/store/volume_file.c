// After the signature, a saved volume is numbers of seven bits to the byte, and runs of bytes.
// docs/formats.md has the layout.
#include "store/volume_file.h"

#include "base/limits.h"
#include "store/binary.h"
#include "store/level_json.h"
#include "volume/settings.h"
#include "volume/water.h"

#define SIGNATURE "\x89GWV\r\n\x1A\n"

enum {
    DRY_VERSION = 1, // written wherever it is enough, so that older programs can read it
    WATER_VERSION = 2,
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
};

bool gw_is_saved_volume(gw_bytes content)
{
    return content.data && content.size >= SIGNATURE_SIZE &&
           memcmp(content.data, SIGNATURE, SIGNATURE_SIZE) == 0;
}

// The voxel that is stored so many into a chunk's box.
static gw_ijk nth_voxel(gw_ijk_box box, int index)
{
    int width = box.max.x - box.min.x;
    int height = box.max.y - box.min.y;
    return (gw_ijk){box.min.x + index % width, box.min.y + index / width % height,
                    box.min.z + index / width / height};
}

void gw_pack_voxels(const gw_voxel_chunk *chunk, gw_ijk_box box, gw_voxels *packed)
{
    int width = box.max.x - box.min.x;
    int count = gw_voxel_count(box);
    for (int first = 0; first < count; first += width) {
        int row = gw_index_in_chunk(nth_voxel(box, first));
        for (int x = 0; x < width; x++) {
            gw_voxel voxel = gw_voxel_in_chunk(chunk, row + x);
            packed->density[first + x] = voxel.density;
            packed->material[first + x] = voxel.material;
        }
    }
}

static void put_chunk(gw_buffer *buffer, const gw_volume *volume, int id, gw_voxels *packed)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    gw_pack_voxels(&volume->chunks[id], box, packed);
    gw_put_runs(buffer, packed->density, gw_voxel_count(box));
    gw_put_runs(buffer, packed->material, gw_voxel_count(box));
}

static void put_waters(gw_buffer *buffer, const gw_volume *volume)
{
    gw_put_number(buffer, (uint64_t)volume->water_count);
    for (int i = 0; i < volume->water_count; i++) {
        gw_box box = volume->waters[i].bounds;
        const float numbers[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
        gw_put_number(buffer, (uint64_t)volume->waters[i].material);
        for (int k = 0; k < GW_COUNT_OF(numbers); k++) {
            gw_put_double(buffer, numbers[k]);
        }
    }
}

void gw_write_saved_volume(gw_buffer *buffer, const gw_level *level)
{
    const gw_volume *volume = level->volume;
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_buffer json = {.arena = scratch};
    gw_level listed = *level;
    listed.volume = NULL; // its water follows the chunks
    gw_write_level_json(&json, &listed, false);
    gw_append(buffer, SIGNATURE);
    const uint64_t heading[] = {volume->water_count > 0 ? WATER_VERSION : DRY_VERSION,
                                (uint64_t)volume->size.x,
                                (uint64_t)volume->size.y,
                                (uint64_t)volume->size.z,
                                gw_volume_checksum(volume),
                                json.size};
    for (int i = 0; i < GW_COUNT_OF(heading); i++) {
        gw_put_number(buffer, heading[i]);
    }
    gw_append_bytes(buffer, json.data, json.size);
    gw_voxels *packed = GW_ALLOC(scratch, gw_voxels, 1);
    for (int id = 0; id < volume->chunk_count; id++) {
        gw_check_cancelled(scratch);
        put_chunk(buffer, volume, id, packed);
    }
    if (volume->water_count > 0) {
        put_waters(buffer, volume);
    }
    gw_arena_close(scratch);
}

typedef struct write_call {
    const gw_volume *volume;
    gw_bytes *result;
} write_call;

static void write_volume(gw_arena *arena, void *context)
{
    write_call *call = context;
    gw_level level = gw_bare_level_of_volume(gw_arena_open(arena), call->volume);
    gw_buffer buffer = {.arena = arena};
    gw_write_saved_volume(&buffer, &level);
    call->result = gw_publish(arena, &(gw_bytes){buffer.data, buffer.size}, sizeof(gw_bytes));
}

gw_bytes *gw_write_volume(const gw_volume *volume, gw_error *error)
{
    write_call call = {volume, NULL};
    gw_run(&volume->host, error, write_volume, &call);
    return call.result;
}

void gw_unpack_voxels(const gw_binary_reader *reader, gw_volume *volume, int id,
                      const gw_voxels *packed)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    int width = box.max.x - box.min.x;
    int count = gw_voxel_count(box);
    bool is_sound = true;
    for (int i = 0; i < count; i++) {
        int limit = packed->density[i] >= GW_SOLID_DENSITY ? volume->material_count : 1;
        is_sound &= packed->material[i] < limit;
    }
    gw_expect(reader, is_sound, "has a voxel of no material");
    gw_voxels *voxels = gw_open_chunk(reader->scratch, volume, id);
    for (int first = 0; first < count; first += width) {
        int row = gw_index_in_chunk(nth_voxel(box, first));
        memcpy(voxels->density + row, packed->density + first, (size_t)width);
        memcpy(voxels->material + row, packed->material + first, (size_t)width);
    }
    gw_settle_chunk(volume, id);
    gw_count_crossings(&volume->chunks[id]);
}

static void take_waters(gw_arena *arena, gw_binary_reader *reader, gw_volume *volume)
{
    int count = gw_take_index(reader, GW_MOST_PROCEDURES + 1);
    gw_water *waters = GW_ALLOC(arena, gw_water, count);
    for (int i = 0; i < count; i++) {
        int material = gw_take_index(reader, volume->material_count);
        float numbers[6];
        for (int k = 0; k < GW_COUNT_OF(numbers); k++) {
            double number = gw_take_double(reader);
            gw_expect(reader, fabs(number) <= GW_FARTHEST, "has water out of range");
            numbers[k] = (float)number;
        }
        gw_box box = {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
        gw_expect(reader, gw_box_has_room(box), "has water with no room");
        waters[i] = gw_water_in_box(volume, box, material);
    }
    volume->waters = waters;
    volume->water_count = count;
}

gw_level gw_read_saved_volume(gw_bytes content, const char *file, gw_report *report)
{
    gw_arena *arena = report->arena;
    gw_binary_reader reader = {
        gw_arena_open(arena), {.file = file}, "the saved volume", content, SIGNATURE_SIZE};
    const uint8_t *bytes = content.data;
    bool is_dry = content.size > SIGNATURE_SIZE && bytes[SIGNATURE_SIZE] == DRY_VERSION;
    gw_take_version(&reader, is_dry ? DRY_VERSION : WATER_VERSION);
    gw_xyz size;
    size.x = (double)gw_take_number(&reader);
    size.y = (double)gw_take_number(&reader);
    size.z = (double)gw_take_number(&reader);
    gw_volume *volume = gw_begin_volume(arena, gw_checked_volume_size(arena, size, reader.place));
    uint64_t checksum = gw_take_number(&reader);
    uint64_t length = gw_take_number(&reader);
    const char *json = (const char *)gw_take_bytes(&reader, length);
    gw_bytes text = {gw_copy_slice(reader.scratch, json, (size_t)length), (size_t)length};
    gw_level listed = gw_read_level_json(arena, text, file, report);
    gw_expect(&reader,
              listed.material_count > 0 && listed.material_count <= GW_MOST_VOLUME_MATERIALS,
              "has a wrong count of materials");
    volume->materials = listed.materials;
    volume->material_count = listed.material_count;
    volume->entities = listed.entities;
    volume->entity_count = listed.entity_count;

    gw_voxels *packed = GW_ALLOC(reader.scratch, gw_voxels, 1);
    for (int id = 0; id < volume->chunk_count; id++) {
        gw_check_cancelled(arena);
        size_t count = (size_t)gw_voxel_count(gw_chunk_box(volume, id));
        gw_take_runs(&reader, packed->density, count);
        gw_take_runs(&reader, packed->material, count);
        gw_unpack_voxels(&reader, volume, id, packed);
    }
    if (!is_dry) {
        take_waters(arena, &reader, volume);
    }
    gw_expect(&reader, reader.offset == content.size, "goes on past its end");
    gw_expect(&reader, gw_volume_checksum(volume) == checksum, "does not match its checksum");
    gw_check_surface_size(arena, volume);
    gw_arena_close(reader.scratch);
    gw_level level = gw_bare_level_of_volume(arena, volume);
    level.asset_folder = listed.asset_folder;
    return level;
}
