// Writes a level's images, tiles and tile layers. What has its default value is left out.
#include "store/art_json.h"

#include "store/values.h"

static void put_ints(gw_json_writer *out, const char *key, const int *values, int count)
{
    gw_json_begin_list(out, key, GW_JSON_ONE_LINE);
    for (int i = 0; i < count; i++) {
        gw_json_put_number(out, NULL, values[i]);
    }
    gw_json_end_list(out);
}

static void put_properties_if_any(gw_json_writer *out, gw_properties properties)
{
    if (properties.count > 0) {
        gw_put_properties(out, "properties", properties);
    }
}

static void put_axes(gw_json_writer *out, gw_vec2 origin, gw_vec2 across, gw_vec2 down)
{
    gw_put_point(out, "origin", origin);
    gw_put_point(out, "across", across);
    gw_put_point(out, "down", down);
}

static void put_look(gw_json_writer *out, double opacity, gw_color tint, gw_vec2 parallax)
{
    gw_put_number_if(out, opacity != 1, "opacity", opacity);
    if ((tint.r & tint.g & tint.b & tint.a) != 255) {
        gw_put_color(out, "tint", tint);
    }
    gw_put_point_unless(out, "parallax", parallax, 1);
}

static void put_picture(gw_json_writer *out, const char *source, gw_crop crop, gw_color transparent)
{
    gw_json_put_text(out, "source", source);
    if (crop.width > 0) {
        put_ints(out, "crop", (int[]){crop.x, crop.y, crop.width, crop.height}, 4);
    }
    if (transparent.a != 0) {
        gw_put_color(out, "transparent", transparent);
    }
}

static void put_image(gw_json_writer *out, const gw_image *image)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "id", image->id);
    gw_json_put_text(out, "name", image->name);
    gw_json_put_text(out, "layer", image->layer);
    gw_json_put_number(out, "order", image->order);
    put_axes(out, image->origin, image->across, image->down);
    put_look(out, image->opacity, image->tint, image->parallax);
    gw_put_if_true(out, "repeat_x", image->repeat_x);
    gw_put_if_true(out, "repeat_y", image->repeat_y);
    gw_put_number_if(out, image->tile != GW_NONE, "tile", image->tile);
    gw_put_text_if_any(out, "owner", image->owner);
    gw_put_text_if_any(out, "body", image->body);
    put_properties_if_any(out, image->properties);
    put_picture(out, image->source, image->crop, image->transparent);
    gw_json_end_object(out);
}

static void put_tile(gw_json_writer *out, const gw_tile *tile)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_json_put_text(out, "tileset", tile->tileset);
    gw_json_put_number(out, "number", tile->number);
    gw_put_text_if_any(out, "kind", tile->kind);
    put_picture(out, tile->source, tile->crop, tile->transparent);
    put_axes(out, tile->origin, tile->across, tile->down);
    gw_put_if_true(out, "flip_x", tile->flip_x);
    gw_put_if_true(out, "flip_y", tile->flip_y);
    gw_put_if_true(out, "flip_diagonal", tile->flip_diagonal);
    gw_put_if_true(out, "turn_120", tile->turn_120);
    if (tile->frame_count > 0) {
        gw_json_begin_list(out, "frames", GW_JSON_ONE_LINE);
        for (int i = 0; i < tile->frame_count; i++) {
            gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
            gw_json_put_number(out, "tile", tile->frames[i].tile);
            gw_json_put_number(out, "seconds", tile->frames[i].seconds);
            gw_json_end_object(out);
        }
        gw_json_end_list(out);
    }
    put_properties_if_any(out, tile->properties);
    gw_json_end_object(out);
}

static void put_block(gw_json_writer *out, const gw_tile_block *block)
{
    gw_json_begin_object(out, NULL, GW_JSON_LINES);
    gw_json_put_number(out, "column", block->column);
    gw_json_put_number(out, "row", block->row);
    gw_json_begin_list(out, "cells", GW_JSON_LINES);
    for (int row = 0; row < block->height; row++) {
        put_ints(out, NULL, block->cells + (size_t)row * (size_t)block->width, block->width);
    }
    gw_json_end_list(out);
    gw_json_end_object(out);
}

static void put_tile_layer(gw_json_writer *out, const gw_tile_layer *layer)
{
    gw_json_begin_object(out, NULL, GW_JSON_LINES);
    gw_json_put_text(out, "id", layer->id);
    gw_json_put_text(out, "name", layer->name);
    gw_json_put_number(out, "order", layer->order);
    put_axes(out, layer->origin, layer->across, layer->down);
    gw_put_point_unless(out, "odd_column", layer->odd_column, 0);
    gw_put_point_unless(out, "odd_row", layer->odd_row, 0);
    gw_put_if_true(out, "leftwards", layer->leftwards);
    gw_put_if_true(out, "upwards", layer->upwards);
    put_look(out, layer->opacity, layer->tint, layer->parallax);
    put_properties_if_any(out, layer->properties);
    gw_json_begin_list(out, "blocks", GW_JSON_LINES);
    for (int i = 0; i < layer->block_count; i++) {
        put_block(out, &layer->blocks[i]);
    }
    gw_json_end_list(out);
    gw_json_end_object(out);
}

void gw_write_art(gw_json_writer *out, const gw_level *level)
{
    if (level->background.a != 0) {
        gw_put_color(out, "background", level->background);
    }
    gw_put_point_unless(out, "parallax_origin", level->parallax_origin, 0);
    if (level->image_count > 0) {
        gw_json_begin_list(out, "images", GW_JSON_LINES);
        for (int i = 0; i < level->image_count; i++) {
            put_image(out, level->images[i]);
        }
        gw_json_end_list(out);
    }
    if (level->tile_count > 0) {
        gw_json_begin_list(out, "tiles", GW_JSON_LINES);
        for (int i = 0; i < level->tile_count; i++) {
            put_tile(out, level->tiles[i]);
        }
        gw_json_end_list(out);
    }
    if (level->tile_layer_count > 0) {
        gw_json_begin_list(out, "tile_layers", GW_JSON_LINES);
        for (int i = 0; i < level->tile_layer_count; i++) {
            put_tile_layer(out, level->tile_layers[i]);
        }
        gw_json_end_list(out);
    }
    gw_write_vector_art(out, level);
}
