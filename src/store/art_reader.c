// Reads a level's images, tiles and tile layers.
#include "store/art_json.h"

#include "base/limits.h"
#include "store/collider_reader.h"

#include <limits.h>

#define WHITE ((gw_color){255, 255, 255, 255})

void gw_read_count(gw_store_reader *reader, void *target)
{
    *(int *)target = gw_json_int(&reader->json, 0, INT_MAX);
}

static void read_cell_number(gw_store_reader *reader, void *target)
{
    *(int *)target = gw_json_int(&reader->json, -GW_MOST_COORDINATE, GW_MOST_COORDINATE);
}

static void read_opacity(gw_store_reader *reader, void *target)
{
    gw_read_not_negative(reader, target);
    if (*(double *)target > 1) {
        GW_JSON_FAIL(&reader->json, "\"opacity\" is above 1; give 0 to 1");
    }
}

static void read_crop(gw_store_reader *reader, void *target)
{
    int count;
    const int *sides = gw_read_list(reader, gw_read_count, sizeof(int), &count);
    if (count != 4) {
        GW_JSON_FAIL(&reader->json, "\"crop\" is not a rectangle; write [x, y, width, height]");
    }
    *(gw_crop *)target = (gw_crop){sides[0], sides[1], sides[2], sides[3]};
}

gw_place gw_read_image(gw_store_reader *reader, gw_image *image)
{
    *image =
        (gw_image){.id = "", .name = "", .layer = "", .owner = "", .body = "", .tile = GW_NONE};
    image->opacity = image->parallax.x = image->parallax.y = 1;
    image->tint = WHITE;
    const gw_field fields[] = {
        {"source", gw_read_text, &image->source},
        {"origin", gw_read_point, &image->origin},
        {"across", gw_read_point, &image->across},
        {"down", gw_read_point, &image->down},
        {"id", gw_read_text, &image->id},
        {"name", gw_read_name, &image->name},
        {"layer", gw_read_text, &image->layer},
        {"order", gw_read_count, &image->order},
        {"crop", read_crop, &image->crop},
        {"transparent", gw_read_color, &image->transparent},
        {"opacity", read_opacity, &image->opacity},
        {"tint", gw_read_color, &image->tint},
        {"parallax", gw_read_point, &image->parallax},
        {"repeat_x", gw_read_flag, &image->repeat_x},
        {"repeat_y", gw_read_flag, &image->repeat_y},
        {"tile", gw_read_count, &image->tile},
        {"owner", gw_read_text, &image->owner},
        {"body", gw_read_text, &image->body},
        {"properties", gw_read_properties, &image->properties},
    };
    return gw_read_form(reader, GW_FORM("an image", fields, 4));
}

static void read_frame(gw_store_reader *reader, void *target)
{
    gw_frame *frame = target;
    const gw_field fields[] = {
        {"tile", gw_read_count, &frame->tile},
        {"seconds", gw_read_not_negative, &frame->seconds},
    };
    gw_read_form(reader, GW_FORM("a frame", fields, 2));
}

static void read_frames(gw_store_reader *reader, void *target)
{
    gw_tile *tile = target;
    tile->frames = gw_read_list(reader, read_frame, sizeof(gw_frame), &tile->frame_count);
}

static void read_tile(gw_store_reader *reader, void *target)
{
    gw_tile *tile = GW_ALLOC(reader->arena, gw_tile, 1);
    *tile = (gw_tile){.tileset = "", .kind = ""};
    const gw_field fields[] = {
        {"source", gw_read_text, &tile->source},
        {"origin", gw_read_point, &tile->origin},
        {"across", gw_read_point, &tile->across},
        {"down", gw_read_point, &tile->down},
        {"tileset", gw_read_text, &tile->tileset},
        {"number", gw_read_count, &tile->number},
        {"kind", gw_read_text, &tile->kind},
        {"crop", read_crop, &tile->crop},
        {"transparent", gw_read_color, &tile->transparent},
        {"flip_x", gw_read_flag, &tile->flip_x},
        {"flip_y", gw_read_flag, &tile->flip_y},
        {"flip_diagonal", gw_read_flag, &tile->flip_diagonal},
        {"turn_120", gw_read_flag, &tile->turn_120},
        {"frames", read_frames, tile},
        {"properties", gw_read_properties, &tile->properties},
    };
    gw_read_form(reader, GW_FORM("a tile", fields, 4));
    *(const gw_tile **)target = tile;
}

void gw_read_tiles(gw_store_reader *reader, void *target)
{
    gw_level *level = target;
    level->tiles = gw_read_list(reader, read_tile, sizeof(gw_tile *), &level->tile_count);
}

static void read_cells(gw_store_reader *reader, void *target)
{
    gw_tile_block *block = target;
    gw_json *json = &reader->json;
    gw_int_array cells = {0};
    for (gw_json_enter_list(json); gw_json_next_item(json); block->height++) {
        int before = cells.count;
        for (gw_json_enter_list(json); gw_json_next_item(json);) {
            GW_PUSH(reader->arena, cells, gw_json_int(json, GW_NONE, INT_MAX));
        }
        if (block->height > 0 && cells.count - before != block->width) {
            GW_JSON_FAIL(json, "a row has %d cells, and the first has %d; make them the same",
                         cells.count - before, block->width);
        }
        block->width = cells.count - before;
    }
    block->cells = cells.items;
}

static void read_block(gw_store_reader *reader, void *target)
{
    gw_tile_block *block = target;
    const gw_field fields[] = {
        {"cells", read_cells, block},
        {"column", read_cell_number, &block->column},
        {"row", read_cell_number, &block->row},
    };
    gw_read_form(reader, GW_FORM("a block of cells", fields, 1));
}

static void read_blocks(gw_store_reader *reader, void *target)
{
    gw_tile_layer *layer = target;
    layer->blocks = gw_read_list(reader, read_block, sizeof(gw_tile_block), &layer->block_count);
}

gw_place gw_read_tile_layer(gw_store_reader *reader, gw_tile_layer *layer)
{
    *layer = (gw_tile_layer){.id = "", .name = "", .opacity = 1, .tint = WHITE, .parallax = {1, 1}};
    const gw_field fields[] = {
        {"origin", gw_read_point, &layer->origin},
        {"across", gw_read_point, &layer->across},
        {"down", gw_read_point, &layer->down},
        {"blocks", read_blocks, layer},
        {"id", gw_read_text, &layer->id},
        {"name", gw_read_name, &layer->name},
        {"order", gw_read_count, &layer->order},
        {"odd_column", gw_read_point, &layer->odd_column},
        {"odd_row", gw_read_point, &layer->odd_row},
        {"leftwards", gw_read_flag, &layer->leftwards},
        {"upwards", gw_read_flag, &layer->upwards},
        {"opacity", read_opacity, &layer->opacity},
        {"tint", gw_read_color, &layer->tint},
        {"parallax", gw_read_point, &layer->parallax},
        {"properties", gw_read_properties, &layer->properties},
    };
    return gw_read_form(reader, GW_FORM("a tile layer", fields, 4));
}

static int highest_in_layer(const gw_tile_layer *layer)
{
    int highest = GW_NONE;
    for (int i = 0; i < layer->block_count; i++) {
        const gw_tile_block *block = &layer->blocks[i];
        for (int j = 0; j < block->width * block->height; j++) {
            highest = gw_max(highest, block->cells[j]);
        }
    }
    return highest;
}

void gw_check_art(gw_arena *arena, const gw_level *level, gw_place place)
{
    int highest = GW_NONE;
    for (int i = 0; i < level->image_count; i++) {
        highest = gw_max(highest, level->images[i]->tile);
    }
    for (int i = 0; i < level->tile_count; i++) {
        for (int j = 0; j < level->tiles[i]->frame_count; j++) {
            highest = gw_max(highest, level->tiles[i]->frames[j].tile);
        }
    }
    for (int i = 0; i < level->tile_layer_count; i++) {
        highest = gw_max(highest, highest_in_layer(level->tile_layers[i]));
    }
    if (highest >= level->tile_count) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "tile %d is used, but \"tiles\" has only %d, counted from 0; build the level again",
                highest, level->tile_count);
    }
}
