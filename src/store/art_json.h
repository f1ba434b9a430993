// The art in a level's JSON: images, tiles, tile layers, art meshes and text runs.
#pragma once

#include "base/json_writer.h"
#include "store/fields.h"

// Writes only what the level has.
void gw_write_art(gw_json_writer *out, const gw_level *level);
void gw_write_vector_art(gw_json_writer *out, const gw_level *level); // a part of that

// Each reads an object, and returns its place.
gw_place gw_read_image(gw_store_reader *reader, gw_image *image);
gw_place gw_read_tile_layer(gw_store_reader *reader, gw_tile_layer *layer);

gw_field_reader gw_read_count;      // int, from 0 up
gw_field_reader gw_read_tiles;      // gw_level
gw_field_reader gw_read_art_meshes; // gw_level
gw_field_reader gw_read_text_runs;  // gw_level

// Fails unless every index of a tile is one of the level's.
void gw_check_art(gw_arena *arena, const gw_level *level, gw_place place);
