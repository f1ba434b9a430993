// After the signature, a saved volume is numbers of seven bits to the byte, and runs of bytes.
// docs/formats.md has the layout.
#include "store/volume_file.h"

#include "store/level_json.h"
#include "volume/volume.h"

#define SIGNATURE "\x89GWV\r\n\x1A\n"

enum {
    VOLUME_VERSION = 1,
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    SHORTEST_REPEAT = 4,
};

bool gw_is_saved_volume(gw_bytes content)
{
    return content.data && content.size >= SIGNATURE_SIZE &&
           memcmp(content.data, SIGNATURE, SIGNATURE_SIZE) == 0;
}

static void put_number(gw_buffer *buffer, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        gw_append_bytes(buffer, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
    }
    gw_append_char(buffer, (char)number);
}

static void put_literal(gw_buffer *buffer, const uint8_t *bytes, int count)
{
    if (count > 0) {
        put_number(buffer, 2 * (uint64_t)count + 1);
        gw_append_bytes(buffer, bytes, (size_t)count);
    }
}

static void put_runs(gw_buffer *buffer, const uint8_t *bytes, int count)
{
    int written = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && bytes[end] == bytes[first]) {
            end++;
        }
        if (end - first >= SHORTEST_REPEAT) {
            put_literal(buffer, bytes + written, first - written);
            put_number(buffer, 2 * (uint64_t)(end - first));
            gw_append_bytes(buffer, bytes + first, 1);
            written = end;
        }
    }
    put_literal(buffer, bytes + written, count - written);
}

// The voxel that is stored so many into a chunk's box.
static gw_ijk nth_voxel(gw_ijk_box box, int index)
{
    int width = box.max.x - box.min.x;
    int height = box.max.y - box.min.y;
    return (gw_ijk){box.min.x + index % width, box.min.y + index / width % height,
                    box.min.z + index / width / height};
}

static void put_chunk(gw_buffer *buffer, const gw_volume *volume, int id, gw_voxels *packed)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    int width = box.max.x - box.min.x;
    int count = gw_voxel_count(box);
    for (int first = 0; first < count; first += width) {
        int row = gw_index_in_chunk(nth_voxel(box, first));
        for (int x = 0; x < width; x++) {
            gw_voxel voxel = gw_voxel_in_chunk(&volume->chunks[id], row + x);
            packed->density[first + x] = voxel.density;
            packed->material[first + x] = voxel.material;
        }
    }
    put_runs(buffer, packed->density, count);
    put_runs(buffer, packed->material, count);
}

void gw_write_saved_volume(gw_buffer *buffer, const gw_level *level)
{
    const gw_volume *volume = level->volume;
    gw_arena *scratch = gw_arena_open(buffer->arena);
    gw_buffer json = {.arena = scratch};
    gw_write_level_json(&json, level, false);
    gw_append(buffer, SIGNATURE);
    const uint64_t heading[] = {
        VOLUME_VERSION,           (uint64_t)volume->size.x,   (uint64_t)volume->size.y,
        (uint64_t)volume->size.z, gw_volume_checksum(volume), json.size};
    for (int i = 0; i < GW_COUNT_OF(heading); i++) {
        put_number(buffer, heading[i]);
    }
    gw_append_bytes(buffer, json.data, json.size);
    gw_voxels *packed = GW_ALLOC(scratch, gw_voxels, 1);
    for (int id = 0; id < volume->chunk_count; id++) {
        gw_check_cancelled(scratch);
        put_chunk(buffer, volume, id, packed);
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

typedef struct volume_reader {
    gw_arena *scratch;
    gw_place place;
    gw_bytes content;
    size_t offset;
} volume_reader;

static void expect(const volume_reader *reader, bool holds, const char *fault)
{
    if (!holds) {
        gw_fail(reader->scratch, GW_BAD_INPUT, reader->place,
                "the saved volume %s, at byte %llu; save or fetch it again", fault,
                (unsigned long long)reader->offset);
    }
}

static const uint8_t *take_bytes(volume_reader *reader, uint64_t count)
{
    expect(reader, count <= reader->content.size - reader->offset, "is cut short");
    reader->offset += (size_t)count;
    return (const uint8_t *)reader->content.data + reader->offset - count;
}

static uint64_t take_number(volume_reader *reader)
{
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        expect(reader, shift < 64, "has an endless number");
        uint8_t byte = *take_bytes(reader, 1);
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

static void take_runs(volume_reader *reader, uint8_t *bytes, size_t count)
{
    while (count > 0) {
        uint64_t code = take_number(reader);
        expect(reader, code / 2 > 0 && code / 2 <= count, "has a run of a wrong length");
        size_t length = (size_t)(code / 2);
        if (code % 2) {
            memcpy(bytes, take_bytes(reader, length), length);
        } else {
            memset(bytes, *take_bytes(reader, 1), length);
        }
        bytes += length;
        count -= length;
    }
}

static void take_chunk(volume_reader *reader, gw_volume *volume, int id, gw_voxels *packed)
{
    gw_ijk_box box = gw_chunk_box(volume, id);
    int width = box.max.x - box.min.x;
    int count = gw_voxel_count(box);
    take_runs(reader, packed->density, (size_t)count);
    take_runs(reader, packed->material, (size_t)count);
    bool is_sound = true;
    for (int i = 0; i < count; i++) {
        int limit = packed->density[i] >= GW_SOLID_DENSITY ? volume->material_count : 1;
        is_sound &= packed->material[i] < limit;
    }
    expect(reader, is_sound, "has a voxel of no material");
    gw_voxels *voxels = gw_open_chunk(reader->scratch, volume, id);
    for (int first = 0; first < count; first += width) {
        int row = gw_index_in_chunk(nth_voxel(box, first));
        memcpy(voxels->density + row, packed->density + first, (size_t)width);
        memcpy(voxels->material + row, packed->material + first, (size_t)width);
    }
    gw_settle_chunk(volume, id);
    gw_count_crossings(&volume->chunks[id]);
}

gw_level gw_read_saved_volume(gw_bytes content, const char *file, gw_report *report)
{
    gw_arena *arena = report->arena;
    volume_reader reader = {gw_arena_open(arena), {.file = file}, content, SIGNATURE_SIZE};
    uint64_t version = take_number(&reader);
    if (version != VOLUME_VERSION) {
        gw_fail(arena, GW_BAD_INPUT, reader.place,
                "the saved volume is of version %llu, and Groundwork " GW_VERSION
                " reads version %d; update Groundwork",
                (unsigned long long)version, VOLUME_VERSION);
    }
    gw_xyz size;
    size.x = (double)take_number(&reader);
    size.y = (double)take_number(&reader);
    size.z = (double)take_number(&reader);
    gw_volume *volume = gw_begin_volume(arena, gw_checked_volume_size(arena, size, reader.place));
    uint64_t checksum = take_number(&reader);
    uint64_t length = take_number(&reader);
    const char *json = (const char *)take_bytes(&reader, length);
    gw_bytes text = {gw_copy_slice(reader.scratch, json, (size_t)length), (size_t)length};
    gw_level listed = gw_read_level_json(arena, text, file, report);
    expect(&reader, listed.material_count > 0 && listed.material_count <= GW_MOST_VOLUME_MATERIALS,
           "has a wrong count of materials");
    volume->materials = listed.materials;
    volume->material_count = listed.material_count;
    volume->entities = listed.entities;
    volume->entity_count = listed.entity_count;

    gw_voxels *packed = GW_ALLOC(reader.scratch, gw_voxels, 1);
    for (int id = 0; id < volume->chunk_count; id++) {
        gw_check_cancelled(arena);
        take_chunk(&reader, volume, id, packed);
    }
    expect(&reader, reader.offset == content.size, "goes on past its end");
    expect(&reader, gw_volume_checksum(volume) == checksum, "does not match its checksum");
    gw_check_surface_size(arena, volume);
    gw_arena_close(reader.scratch);
    gw_level level = gw_bare_level_of_volume(arena, volume);
    level.asset_folder = listed.asset_folder;
    return level;
}
