// What the files that turn a map into a drawing share.
#pragma once

#include "base/table.h"
#include "import/tile_map.h"
#include "import/tiled/projection.h"
#include "import/tiled/tiled.h"

typedef struct gw_map_importer {
    gw_arena *arena; // the drawing's
    gw_arena *scratch;
    gw_report *report;
    gw_drawing *drawing;
    const gw_load_options *options;

    const gw_tiled_map *map;
    const char *prefix; // of its keys
    gw_projection projection;
    gw_table twin_of_tile; // by gid without flips: the tile's first group in the drawing
    gw_table art_of_gid;   // the index among the drawing's tiles
    gw_bounds used_cells;  // in level space
} gw_map_importer;

// A layer, with the groups around it applied.
typedef struct gw_layer_state {
    const gw_tiled_layer *layer;
    int object;             // its group in the drawing
    gw_transform transform; // from its pixels to level space
    double opacity;
    gw_color tint;
    gw_vec2 parallax;
    gw_vec2 parallax_shift; // in level space: how far its art has moved with the view at 0, 0
} gw_layer_state;

// A tile with its tileset. It is at least a pixel each way.
typedef struct gw_found_tile {
    const gw_tiled_tileset *tileset;
    gw_tiled_tile tile;
} gw_found_tile;

// tiled.c
const char *gw_gid_key(gw_arena *arena, uint32_t gid);
gw_found_tile gw_find_tile(const gw_map_importer *importer, uint32_t gid);

// A copy in the drawing's arena, in which references are keys. Unless `from` is empty, the drawing
// lists them as those of the object with that key.
gw_properties gw_map_properties(gw_map_importer *importer, gw_properties properties,
                                const char *from);

// tile_layers.c
void gw_add_tile_layer(gw_map_importer *importer, const gw_layer_state *state);

// objects.c
void gw_add_object_layer(gw_map_importer *importer, const gw_layer_state *state);

// Adds a tile's collision shapes to its group. `placement` takes its pixels to level space.
void gw_add_tile_shapes(gw_map_importer *importer, int group, const gw_found_tile *found,
                        gw_transform placement);

// pictures.c, for the option `art`
void gw_add_image_layer(gw_map_importer *importer, const gw_layer_state *state);
const gw_tile_layer *gw_art_of_layer(gw_map_importer *importer, const gw_layer_state *state,
                                     gw_gid_list *list);

// Adds a tile object's picture to its group. `rank` is its place in the layer's order of drawing.
void gw_add_tile_picture(gw_map_importer *importer, const gw_layer_state *state, int group,
                         const gw_tiled_object *object, gw_transform placement, int rank);
