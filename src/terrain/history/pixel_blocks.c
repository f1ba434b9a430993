#include "terrain/history/pixel_blocks.h"

int gw_pixel_block_count(const gw_terrain_map *map)
{
    return gw_pixel_block_at(map, map->view.width - 1, map->view.height - 1) + 1;
}

static gw_crop pixels_of_block(const gw_terrain_map *map, int block)
{
    int columns = gw_pixel_block_at(map, map->view.width - 1, 0) + 1;
    int x = block % columns * GW_PIXEL_BLOCK_SIDE;
    int y = block / columns * GW_PIXEL_BLOCK_SIDE;
    return (gw_crop){x, y, gw_min(GW_PIXEL_BLOCK_SIDE, map->view.width - x),
                     gw_min(GW_PIXEL_BLOCK_SIDE, map->view.height - y)};
}

static gw_slot copy_block(gw_arena *arena, const void *owner, int block)
{
    const gw_terrain_map *map = owner;
    gw_crop crop = pixels_of_block(map, block);
    uint8_t *copy = memset(gw_heap_alloc(arena, GW_PIXEL_BLOCK_BYTES), 0, GW_PIXEL_BLOCK_BYTES);
    for (int row = 0; row < crop.height; row++) {
        size_t start = (size_t)(crop.y + row) * (size_t)map->view.width + (size_t)crop.x;
        memcpy(copy + row * GW_PIXEL_BLOCK_SIDE, map->bytes + start, (size_t)crop.width);
    }
    return (gw_slot){copy, 0};
}

void gw_update_pixel_history(gw_arena *arena, gw_terrain_map *map)
{
    gw_update_pages(arena, &map->history, gw_pixel_block_count(map), copy_block, map);
}

void gw_replace_pixels(gw_terrain *terrain, gw_slot_changes blocks, gw_edit_report *report)
{
    for (int i = 0; i < blocks.count; i++) {
        const uint8_t *bytes = blocks.items[i].to.block;
        gw_crop crop = pixels_of_block(terrain->map, blocks.items[i].index);
        for (int row = 0; row < crop.height; row++) {
            for (int column = 0; column < crop.width; column++) {
                gw_set_map_pixel(terrain->map, crop.x + column, crop.y + row,
                                 bytes[row * GW_PIXEL_BLOCK_SIDE + column]);
            }
        }
    }
    gw_follow_chunks(terrain, report);
}
