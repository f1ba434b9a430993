// What the files that turn an LDtk project into a drawing share.
#pragma once

#include "base/report.h"
#include "base/sort.h"
#include "import/ldtk/identifier.h"
#include "import/ldtk/node.h"
#include "import/tile_map.h"

#include <groundwork/load.h>

// Nodes in the order of a number that each has, such as its uid.
typedef struct gw_ldtk_index {
    GW_ARRAY(gw_keyed) order;
    GW_ARRAY(const gw_ldtk_node *) nodes;
} gw_ldtk_index;

// An enum value that tiles are tagged with, and that gives them a form.
typedef struct gw_ldtk_form_tag {
    const char *identifier;
    gw_ldtk_meaning meaning;
} gw_ldtk_form_tag;

typedef struct gw_ldtk_tileset {
    const char *name, *source; // in the level's arena; the source is empty if it has no file
    int side;                  // of a tile
    gw_ldtk_index tags, data;  // by tile: its enum tags, and its custom data
    GW_ARRAY(gw_keyed) forms;  // by tile: its index among the form tags
} gw_ldtk_tileset;

typedef struct gw_ldtk_level {
    const gw_ldtk_node *node;
    const gw_ldtk_node *world; // the project itself, unless it has several
    gw_vec2 position, size;    // in the project's pixels
    int depth;
} gw_ldtk_level;

typedef GW_ARRAY(gw_ldtk_level) gw_ldtk_level_array;

typedef struct gw_ldtk_layer {
    const gw_ldtk_level *level;
    const gw_ldtk_node *node;
    const gw_ldtk_node *definition; // may be NULL
    const gw_ldtk_tileset *tileset; // may be NULL
    const gw_ldtk_tile *tiles;      // from back to front
    int tile_count;
    int side; // of a cell
    int columns, rows;
    gw_transform transform; // from its pixels to level space
    int object;             // its group in the drawing
} gw_ldtk_layer;

typedef struct gw_ldtk_entity {
    const gw_ldtk_node *node;
    const gw_ldtk_layer *layer;
    int object;
    gw_vec2 corner, size, pivot; // in its layer's pixels, but the pivot is from 0 to 1
} gw_ldtk_entity;

typedef struct gw_ldtk_importer {
    gw_arena *arena;   // the drawing's
    gw_arena *scratch; // holds the trees
    gw_report *report;
    const gw_load_options *options;
    gw_drawing drawing;
    gw_ldtk_reader reader;

    gw_ldtk_index layer_definitions, entity_definitions, tileset_definitions;
    gw_ldtk_index values, value_groups; // by gw_ldtk_value_key
    gw_ldtk_tileset *tilesets;          // one for each of their definitions
    GW_ARRAY(gw_ldtk_form_tag) form_tags;
    gw_ldtk_level_array levels; // of all worlds
    gw_table level_of_id;       // by iid, and by uid in decimal

    GW_ARRAY(gw_ldtk_entity) entities;
    gw_table art_of_tile; // the index among the drawing's tiles
} gw_ldtk_importer;

// definitions.c

void gw_ldtk_read_definitions(gw_ldtk_importer *importer, const gw_ldtk_node *project);

// The place in the order of the first node with that number, or of the next one after it.
int gw_ldtk_seek(const gw_ldtk_index *index, uint64_t number);
const gw_ldtk_node *gw_ldtk_find(const gw_ldtk_index *index, uint64_t number);

// The uid that a member holds, as a number in an index. If it is missing, no node has that number.
uint64_t gw_ldtk_uid(gw_ldtk_importer *importer, const gw_ldtk_node *node, const char *key);
const gw_ldtk_tileset *gw_ldtk_tileset_of(gw_ldtk_importer *importer, const gw_ldtk_node *node,
                                          const char *key);

static inline uint64_t gw_ldtk_value_key(uint64_t layer_uid, uint64_t value)
{
    return layer_uid << 32 | value;
}

// A part of a tileset's picture, as an entity or a field gives it. The tileset may be NULL.
const gw_ldtk_tileset *gw_ldtk_read_crop(gw_ldtk_importer *importer, const gw_ldtk_node *rectangle,
                                         gw_crop *crop);

// world.c

// Lists the levels of every world, and returns those that are to be loaded.
gw_ldtk_level_array gw_ldtk_choose_levels(gw_ldtk_importer *importer, const gw_ldtk_node *project,
                                          bool *is_one);

// fields.c

typedef GW_ARRAY(gw_property) gw_ldtk_property_array;

// In the drawing's arena. Points are cells of the layer, which is NULL for a level's own fields.
gw_ldtk_property_array gw_ldtk_fields(gw_ldtk_importer *importer, const gw_ldtk_node *owner,
                                      const gw_ldtk_layer *layer);
gw_properties gw_ldtk_level_properties(gw_ldtk_importer *importer, const gw_ldtk_level *level);

// The middle of the cell that a Point names, in level space.
gw_vec2 gw_ldtk_point(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                      const gw_ldtk_node *point);

// grids.c

// Makes a grid of one of a level's layers, if it has values, or tiles with forms.
void gw_ldtk_add_grid(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                      const gw_ldtk_layer *layers, int count);

// entities.c

void gw_ldtk_add_entities(gw_ldtk_importer *importer, const gw_ldtk_layer *layer);

// links.c

// Once all levels are in the drawing: what each `path` and `target` field leads to.
void gw_ldtk_link_entities(gw_ldtk_importer *importer);

// tile_art.c and images.c, for the option `art`

// From a layer's pixels to where its art lies while the view is at 0, 0, and its parallax.
gw_transform gw_ldtk_art_space(gw_ldtk_importer *importer, const gw_ldtk_layer *layer,
                               gw_vec2 *parallax);
void gw_ldtk_add_tiles(gw_ldtk_importer *importer, const gw_ldtk_layer *layer);
void gw_ldtk_add_entity_images(gw_ldtk_importer *importer, const gw_ldtk_entity *entity);
void gw_ldtk_add_background(gw_ldtk_importer *importer, const gw_ldtk_level *level, int parent);
