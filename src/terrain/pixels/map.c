// Makes a terrain's material map, keeps it in step with edits, and masks art with it.
#include "terrain/pixels/map.h"

#include "base/bits.h"
#include "base/table.h"
#include "terrain/pixels/pixels.h"
#include "terrain/query/outlines.h"

enum {
    MOST_MAP_PIXELS = 1 << 28,
    TILE_SIDE = 64, // of the squares in which outlines are sampled
};

static gw_crop crop_union(gw_crop a, gw_crop b)
{
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    int x = gw_min(a.x, b.x);
    int y = gw_min(a.y, b.y);
    return (gw_crop){x, y, gw_max(a.x + a.width, b.x + b.width) - x,
                     gw_max(a.y + a.height, b.y + b.height) - y};
}

void gw_set_map_pixel(gw_terrain_map *map, int x, int y, uint8_t byte)
{
    size_t at = (size_t)y * (size_t)map->view.width + (size_t)x;
    if (map->bytes[at] != byte) {
        uint64_t place = (uint64_t)at << 8;
        map->checksum += gw_mix_bits(place | byte) - gw_mix_bits(place | map->bytes[at]);
        gw_mark_slot(&map->history, gw_pixel_block_at(map, x, y));
        map->bytes[at] = byte;
        map->repainted[at / 8] |= (uint8_t)(1 << at % 8);
        map->edited = crop_union(map->edited, (gw_crop){x, y, 1, 1});
    }
}

// Gives each pixel the material at its centre. Only an edit keeps account of what changes.
static void sample_tile(const gw_terrain *terrain, gw_terrain_map *map, gw_crop tile, bool is_edit)
{
    uint8_t samples[TILE_SIDE * TILE_SIDE];
    gw_vec2 first = gw_add(map->view.origin, (gw_vec2){tile.x + 0.5, tile.y + 0.5});
    gw_sample_outlines(terrain, first, tile.width, tile.height, samples);
    for (int row = 0; row < tile.height; row++) {
        const uint8_t *fresh = samples + row * tile.width;
        if (is_edit) {
            for (int column = 0; column < tile.width; column++) {
                gw_set_map_pixel(map, tile.x + column, tile.y + row, fresh[column]);
            }
        } else {
            size_t start = (size_t)(tile.y + row) * (size_t)map->view.width + (size_t)tile.x;
            memcpy(map->bytes + start, fresh, (size_t)tile.width);
        }
    }
}

static void sample(const gw_terrain *terrain, gw_terrain_map *map, gw_crop pixels, bool is_edit)
{
    for (int y = 0; y < pixels.height; y += TILE_SIDE) {
        for (int x = 0; x < pixels.width; x += TILE_SIDE) {
            gw_crop tile = {pixels.x + x, pixels.y + y, gw_min(TILE_SIDE, pixels.width - x),
                            gw_min(TILE_SIDE, pixels.height - y)};
            sample_tile(terrain, map, tile, is_edit);
        }
    }
}

void gw_follow_chunks(gw_terrain *terrain, gw_edit_report *report)
{
    gw_terrain_map *map = terrain->map;
    // Snapping may move an edge a little anywhere in a chunk that is rebuilt.
    for (int i = 0; i < report->change_count; i++) {
        const gw_chunk_change *change = report->changes[i];
        if (change->solid_changed) {
            gw_bounds square = (change->came ? change->came : change->went)->bounds;
            sample(terrain, map, gw_pixels_under(&map->view, square), true);
        }
    }
    if (terrain->pixels_only) {
        gw_vec2 low = {map->edited.x, map->edited.y};
        gw_vec2 high = gw_add(low, (gw_vec2){map->edited.width, map->edited.height});
        report->changed_pixels =
            (gw_bounds){gw_mul(low, map->view.pixel_size), gw_mul(high, map->view.pixel_size)};
    }
    map->dirty = crop_union(map->dirty, map->edited);
    map->edited = (gw_crop){0};
}

static void follow_edit(gw_terrain *terrain, const gw_terrain_edit *edit, gw_edit_report *report)
{
    if (terrain->pixels_only) {
        gw_edit_pixels(terrain, edit);
    }
    gw_follow_chunks(terrain, report);
}

// Words are mixed apart, so that the processor need not wait for each in turn.
static uint64_t hash_pixels(gw_painted_pixels pixels)
{
    size_t count = (size_t)pixels.width * (size_t)pixels.height;
    size_t whole = count - count % 8;
    uint64_t sum = (uint64_t)pixels.width;
    for (size_t at = 0; at < whole; at += 8) {
        uint64_t word = gw_little_endian_word(pixels.bytes + at);
        sum += word ? gw_mix_bits(word + at * UINT64_C(0x9E3779B97F4A7C15)) : 0;
    }
    return gw_hash_bytes(sum, pixels.bytes + whole, count - whole);
}

static gw_terrain_map begin_map(gw_arena *arena, gw_painted_pixels pixels, gw_vec2 origin)
{
    size_t count = (size_t)pixels.width * (size_t)pixels.height;
    return (gw_terrain_map){
        .view = {pixels.bytes, pixels.width, pixels.height, origin, pixels.scale},
        .bytes = pixels.bytes,
        .repainted = GW_ZEROED(arena, uint8_t, count / 8 + 1),
        .dirty = {0, 0, pixels.width, pixels.height}};
}

static void check_material_count(gw_arena *arena, const gw_terrain *terrain)
{
    if (terrain->materials.count > GW_MOST_PIXEL_MATERIALS) {
        gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                "a material map holds %d materials, and the level has %d; use fewer",
                GW_MOST_PIXEL_MATERIALS, terrain->materials.count);
    }
}

gw_terrain *gw_adopt_pixels(gw_arena *arena, const gw_level *level, gw_painted_pixels pixels)
{
    gw_terrain *terrain = gw_begin_terrain(arena, level, NULL);
    check_material_count(arena, terrain);
    gw_terrain_map map = begin_map(arena, pixels, (gw_vec2){0, 0});
    map.checksum = hash_pixels(pixels);
    terrain->map = GW_COPY(arena, gw_terrain_map, &map, 1);
    terrain->pixels_only = true;
    terrain->on_edit = follow_edit;
    return gw_publish_terrain(arena, terrain);
}

static void make_map(gw_arena *arena, void *context)
{
    gw_terrain *terrain = context;
    check_material_count(arena, terrain);
    gw_bounds all = gw_bounds_union(terrain->bounds, gw_bounds_of_solid(terrain));
    gw_vec2 origin = {floor(all.min.x), floor(all.min.y)};
    double width = gw_most(ceil(all.max.x) - origin.x, 1);
    double height = gw_most(ceil(all.max.y) - origin.y, 1);
    if (!(width * height <= MOST_MAP_PIXELS)) {
        gw_fail(arena, GW_OVER_LIMIT, GW_NOWHERE,
                "the material map would have over %d pixels; load the level at a smaller scale",
                MOST_MAP_PIXELS);
    }
    gw_painted_pixels pixels = {GW_ALLOC(arena, uint8_t, width * height), (int)width, (int)height,
                                1};
    gw_terrain_map map = begin_map(arena, pixels, origin);
    sample(terrain, &map, map.dirty, false);
    terrain->map = gw_publish(arena, &map, sizeof map);
    terrain->on_edit = follow_edit;
}

void gw_free_map(gw_terrain *terrain)
{
    if (terrain->pixels_only) {
        gw_free_page_table(&terrain->host.allocator, &terrain->map->history);
    } else {
        gw_free(terrain->map);
    }
}

const gw_material_map *gw_get_material_map(gw_terrain *terrain, gw_error *error)
{
    return terrain->map || gw_run(&terrain->host, error, make_map, terrain) ? &terrain->map->view
                                                                            : NULL;
}

gw_crop gw_take_dirty_pixels(gw_terrain *terrain)
{
    gw_crop dirty = {0};
    if (terrain->map) {
        dirty = terrain->map->dirty;
        terrain->map->dirty = (gw_crop){0};
    }
    return dirty;
}

void gw_mask_art(const gw_terrain *terrain, gw_crop pixels, uint8_t *rgba, size_t stride)
{
    const gw_terrain_map *map = terrain->map;
    if (!map) {
        return;
    }
    int right = (int)gw_clamp((double)pixels.x + pixels.width, 0, map->view.width);
    int bottom = (int)gw_clamp((double)pixels.y + pixels.height, 0, map->view.height);
    for (int y = gw_max(pixels.y, 0); y < bottom; y++) {
        for (int x = gw_max(pixels.x, 0); x < right; x++) {
            size_t at = (size_t)y * (size_t)map->view.width + (size_t)x;
            uint8_t *art = rgba + (size_t)y * stride + 4 * (size_t)x;
            if (map->bytes[at] == 0) {
                memset(art, 0, 4);
            } else if (map->repainted[at / 8] >> at % 8 & 1) {
                gw_color color = terrain->materials.items[map->bytes[at] - 1]->color;
                memcpy(art, (const uint8_t[]){color.r, color.g, color.b, color.a}, 4);
            }
        }
    }
}
