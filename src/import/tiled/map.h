// A Tiled map as plain data, the same whether it came from TMX or JSON, of whatever version.
//
// Tilesets, templates and class defaults are already merged in, but nothing is projected or judged:
// numbers are as Tiled keeps them. No string is NULL. A file's name, in a property or as a picture,
// is a path from the folder of the file that the load began with, or an absolute one.
#pragma once

#include "base/report.h"
#include "codec/xml.h"

// A gid names a tile among all the map's tilesets, and says how it is turned. 0 is no tile. Every
// other gid in a map belongs to one of its tilesets.
#define GW_TILED_FLIP_X UINT32_C(0x80000000)
#define GW_TILED_FLIP_Y UINT32_C(0x40000000)
#define GW_TILED_FLIP_DIAGONAL UINT32_C(0x20000000) // on a hexagonal map, a turn of 60 degrees
#define GW_TILED_TURN_120 UINT32_C(0x10000000)      // on a hexagonal map only
#define GW_TILED_TILE_BITS UINT32_C(0x0FFFFFFF)

// Properties are typed already, but for the text of Tiled's strings. A colour is text, #rrggbb or
// #rrggbbaa, or empty if unset. A class is a record. A reference to an object is a number, that
// object's id or 0 for none, whose `text` is this word.
#define GW_TILED_REFERENCE "object"

static inline bool gw_tiled_is_reference(const gw_property *property)
{
    return property->type == GW_VALUE_NUMBER && property->text[0] != '\0';
}

typedef enum gw_tiled_shape {
    GW_TILED_RECTANGLE,
    GW_TILED_ELLIPSE,
    GW_TILED_CAPSULE,
    GW_TILED_POINT,
    GW_TILED_POLYGON,
    GW_TILED_POLYLINE,
    GW_TILED_TEXT,
    GW_TILED_TILE,
} gw_tiled_shape;

typedef struct gw_tiled_object {
    gw_place place; // its file, line and name
    int id;         // 0 in maps from before Tiled 0.11
    const char *name;
    const char *class_name; // its own, else its template's, else its tile's
    gw_tiled_shape shape;
    gw_vec2 position; // on an isometric grid, along its axes, where a cell is tile_height each way
    gw_vec2 size;     // a tile object that gives none has its tile's
    double rotation;  // degrees, clockwise about `position`
    double opacity;
    bool visible;
    uint32_t gid;          // a tile object's; in the map's numbering, even from a template
    const gw_vec2 *points; // of a polygon or polyline, from `position`
    int point_count;
    // Its own, over its template's, over its tile's own, over its class's defaults. A text object's
    // words are beneath them all, as `text`.
    gw_properties properties;
} gw_tiled_object;

typedef struct gw_tiled_image {
    const char *source; // empty if there is none; a data: URI if it is embedded
    int width, height;  // 0 where the file does not say
    bool has_transparent;
    gw_color transparent; // the colour that stands for nothing
} gw_tiled_image;

typedef struct gw_tiled_frame {
    int tile; // an id in the same tileset
    int milliseconds;
} gw_tiled_frame;

typedef struct gw_tiled_tile {
    gw_place place;
    int id; // within its tileset
    const char *class_name;
    gw_properties own_properties;
    gw_properties properties;      // those, over its class's defaults
    gw_tiled_image image;          // its own in an image collection, else its tileset's
    int x, y, width, height;       // its part of that image
    const gw_tiled_object *shapes; // from its top left corner, or in its tileset's isometric grid
    int shape_count;
    const gw_tiled_frame *frames;
    int frame_count;
} gw_tiled_tile;

typedef struct gw_tiled_tileset {
    gw_place place;
    const char *name;
    uint32_t first_gid;
    int tile_width, tile_height;
    int spacing, margin;
    int columns, tile_count; // 0 where neither they nor the picture's size are given
    gw_tiled_image image;    // none in an image collection
    gw_vec2 tile_offset;
    bool has_alignment; // if not, objects stand on their bottom left; isometric, their bottom
    gw_vec2 alignment;  // a tile object's anchor, from (0, 0) at its top left to (1, 1)
    bool fits_grid;     // tilerendersize="grid": tiles are drawn at the map's cell size
    bool keeps_aspect;  // fillmode="preserve-aspect-fit"
    bool has_isometric_grid;
    int grid_width, grid_height; // the tiles' size, unless a <grid> gives another
    const gw_tiled_tile *tiles;  // only those that the file describes, by rising id
    int described_count;
} gw_tiled_tileset;

// A rectangle of cells. A finite layer has at most one; an infinite one has them in any order.
typedef struct gw_tiled_chunk {
    int x, y, width, height;
    const uint32_t *gids; // row by row
} gw_tiled_chunk;

typedef enum gw_tiled_layer_type {
    GW_TILED_TILE_LAYER,
    GW_TILED_OBJECT_LAYER,
    GW_TILED_IMAGE_LAYER,
    GW_TILED_GROUP,
} gw_tiled_layer_type;

// Its values are its own: those of the groups around it are still to be applied.
typedef struct gw_tiled_layer {
    gw_place place;
    gw_tiled_layer_type type;
    int parent; // an earlier group, or GW_NONE
    int id;     // 0 in maps from before Tiled 1.2
    const char *name, *class_name;
    gw_properties properties;
    bool visible;
    double opacity;
    gw_color tint; // white unless given
    gw_vec2 offset, parallax;

    const gw_tiled_chunk *chunks;
    int chunk_count;

    const gw_tiled_object *objects;
    int object_count;
    bool sorts_by_y; // draworder="topdown"

    gw_tiled_image image;
    bool repeats_x, repeats_y;
} gw_tiled_layer;

typedef enum gw_tiled_orientation {
    GW_TILED_ORTHOGONAL,
    GW_TILED_ISOMETRIC,
    GW_TILED_STAGGERED,
    GW_TILED_HEXAGONAL,
    GW_TILED_OBLIQUE,
} gw_tiled_orientation;

typedef struct gw_tiled_map {
    gw_place place;
    gw_properties properties;
    gw_tiled_orientation orientation;
    int width, height;           // in cells; of no meaning if it is infinite
    int tile_width, tile_height; // at least 1; as given, so a hexagonal grid's may be odd
    bool infinite;
    int hex_side;                        // 0 unless hexagonal
    bool staggers_x, staggers_even;      // staggeraxis="x", staggerindex="even"
    gw_vec2 skew;                        // if oblique, x moves so far a row, and y a column
    bool draws_leftwards, draws_upwards; // the render order
    gw_vec2 parallax_origin;
    gw_color background;              // transparent unless given
    const gw_tiled_tileset *tilesets; // by rising first_gid
    int tileset_count;
    const gw_tiled_layer *layers; // bottom first; a group's descendants follow it directly
    int layer_count;
} gw_tiled_map;

typedef struct gw_tiled_placed_map {
    const gw_tiled_map *map;
    gw_vec2 position; // of the map's origin, in pixels
} gw_tiled_placed_map;

typedef struct gw_tiled_world {
    const gw_tiled_placed_map *maps; // at least one
    int map_count;
} gw_tiled_world;

typedef enum gw_tiled_file_kind {
    GW_TILED_OTHER_FILE, // not Tiled's
    GW_TILED_MAP_FILE,
    GW_TILED_WORLD_FILE,
    GW_TILED_PART_FILE, // a tileset, template or project; reading it as a map says what to do
} gw_tiled_file_kind;

// What a file is, if its outermost JSON object has this key, or its XML this root element.
gw_tiled_file_kind gw_tiled_kind_of_key(const char *key);
gw_tiled_file_kind gw_tiled_kind_of_root(const char *name);

// Each reads other files from beside `file`, or the document's. The result lies wholly in `arena`,
// so that the text or the document may be freed at once.
gw_tiled_map gw_read_tiled_xml(gw_arena *arena, const gw_xml_document *document, gw_report *report);
gw_tiled_map gw_read_tiled_json(gw_arena *arena, gw_bytes text, const char *file,
                                gw_report *report);
gw_tiled_world gw_read_tiled_world(gw_arena *arena, gw_bytes text, const char *file,
                                   gw_report *report);

// The index of the tileset that a gid belongs to, or GW_NONE for no tile. Flips are ignored.
int gw_tiled_tileset_of(const gw_tiled_map *map, uint32_t gid);

// The tile with that id: as described, or else a plain one. Either way its rectangle is filled in.
gw_tiled_tile gw_tiled_tile_of(const gw_tiled_tileset *tileset, int id);

// The size that a PNG begins with, for maps that do not give it; or 0 by 0. `source` is a path from
// the folder of `file`.
gw_vec2 gw_tiled_picture_size(gw_arena *arena, const char *file, const char *source,
                              gw_report *report);
