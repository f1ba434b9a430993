// An Aseprite file, read but with its pixels still packed. They point into the file's content.
#pragma once

#include "base/array.h"
#include "base/job.h"
#include "base/sort.h"

#include <groundwork/level.h>

enum {
    GW_MOST_SPRITE_LAYERS = 1 << 12,
    GW_BLEND_MODE_COUNT = 19, // numbered as in the file; 0 is normal
};

// What the designer or a script has attached to a sprite, layer, cel, slice or tag.
typedef struct gw_user_data {
    const char *text;         // never NULL
    gw_properties properties; // with the text and the colour among them
} gw_user_data;

typedef struct gw_sprite_layer {
    const char *name;
    int parent; // an earlier group, or GW_NONE
    int end;    // the layer after the last one in it
    bool is_group, is_tilemap;
    bool is_visible;
    bool is_background; // it is opaque, and lies under all others
    bool is_reference;  // a picture to trace, which is never exported
    bool has_cels;      // in any frame
    int blend_mode, opacity;
    uint32_t tileset; // its id
    gw_user_data user_data;
} gw_sprite_layer;

// Rows of pixels or of tiles, from the top down.
typedef struct gw_sprite_image {
    int width, height;
    int item_size; // in bytes
    bool is_packed;
    gw_bytes bytes;
} gw_sprite_image;

// The bits of a tilemap's cell.
typedef struct gw_tile_masks {
    uint32_t number, flip_x, flip_y, flip_diagonal;
} gw_tile_masks;

// What one layer holds in one frame. A linked cel has the image and the user data of the one
// that it links to.
typedef struct gw_cel {
    int frame, layer;
    int x, y;
    int opacity;
    int z_index; // how many layers later it is drawn
    int link;    // a frame, or GW_NONE
    bool is_tilemap;
    gw_tile_masks masks;
    gw_sprite_image image;
    gw_user_data user_data;
} gw_cel;

typedef struct gw_sprite_tileset {
    uint32_t id;
    const char *name;
    int tile_count, tile_height; // no tiles if they lie in another file
    bool zero_is_empty;
    gw_sprite_image image; // one tile wide
} gw_sprite_tileset;

typedef struct gw_sprite_palette {
    gw_color colors[256];
} gw_sprite_palette;

typedef struct gw_sprite_frame {
    int milliseconds;
    const gw_sprite_palette *palette;
} gw_sprite_frame;

// A named run of frames, such as an animation. It has nothing to do with Groundwork's own tags.
typedef struct gw_sprite_tag {
    const char *name;
    gw_span frames;
    gw_user_data user_data;
} gw_sprite_tag;

// A slice's form from one frame on. The centre and the pivot are measured from its corner.
typedef struct gw_slice_key {
    uint32_t frame;
    gw_bounds bounds, center;
    gw_vec2 pivot;
} gw_slice_key;

typedef struct gw_slice {
    const char *name;
    bool has_center, has_pivot;
    GW_ARRAY(gw_slice_key) keys;
    gw_user_data user_data;
} gw_slice;

typedef struct gw_sprite {
    const char *file;
    int width, height;
    int pixel_size; // 4 for RGBA, 2 for grey and alpha, 1 for an index
    int transparent_index;
    bool isolates_groups; // each is blended by itself first, and has a mode and an opacity
    bool has_square_pixels;
    GW_ARRAY(gw_sprite_frame) frames;
    GW_ARRAY(gw_sprite_layer) layers; // from the bottom up; a group's follow it directly
    GW_ARRAY(gw_cel) cels;
    gw_keyed *cel_order; // for gw_find_cel
    GW_ARRAY(gw_sprite_tileset) tilesets;
    GW_ARRAY(gw_sprite_tag) tags;
    GW_ARRAY(gw_slice) slices;
    gw_user_data user_data;
} gw_sprite;

bool gw_looks_like_aseprite(gw_bytes content);

// Fails the job if the file is damaged or too large.
gw_sprite gw_read_sprite(gw_arena *arena, gw_bytes content, const char *file);

// NULL if the layer is empty in that frame.
const gw_cel *gw_find_cel(const gw_sprite *sprite, int frame, int layer);

// The index of a tilemap layer's tileset, or GW_NONE.
int gw_find_sprite_tileset(const gw_sprite *sprite, const gw_sprite_layer *layer);
