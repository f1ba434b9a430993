// Blends the layers of one frame of a sprite.
#pragma once

#include "codec/png_writer.h"
#include "import/aseprite/sprite.h"

// A rectangle of the canvas, row after row. Two more pixels follow, so that a word may be read.
typedef struct gw_bitmap {
    gw_color *pixels;
    gw_crop box;
} gw_bitmap;

typedef struct gw_sprite_renderer {
    gw_arena *arena;
    const gw_sprite *sprite;
    const uint8_t **tiles; // each tileset's pixels, once they are needed
    int64_t pixels_left;   // to be unpacked, cleared or blended before the sprite is refused
} gw_sprite_renderer;

gw_sprite_renderer gw_begin_rendering(gw_arena *arena, const gw_sprite *sprite);

// Counts work worth so many pixels, and fails the job once there has been too much.
void gw_spend_on_sprite(gw_sprite_renderer *renderer, int width, int height);

// Fails at once if the frames' canvases and cels alone come to too much.
void gw_check_sprite_frames(const gw_sprite_renderer *renderer, gw_span frames);

// Which layers to blend.
typedef struct gw_layer_choice {
    int frame;
    const bool *chosen; // by layer; a group's entry is not read
    bool as_masks;      // pay no heed to opacity and blend modes
} gw_layer_choice;

// Whether each layer is visible, with all the groups around it.
bool *gw_visible_layers(gw_arena *arena, const gw_sprite *sprite);

// The layers that are blended straight into a group, or the canvas for GW_NONE, from the back to
// the front. Groups are among them only where the sprite isolates its groups.
gw_int_array gw_stack_layers(gw_arena *arena, const gw_sprite *sprite, int frame, int group);

// The part of the canvas that the chosen cels cover, within a layer or, for GW_NONE, in all.
gw_crop gw_box_of_layers(const gw_sprite *sprite, gw_layer_choice choice, int layer);

// A transparent bitmap.
gw_bitmap gw_clear_bitmap(gw_sprite_renderer *renderer, gw_arena *arena, gw_crop box);

// A layer or group by itself, before its own opacity and mode apply; or for GW_NONE, the sprite.
gw_bitmap gw_render_layer(gw_sprite_renderer *renderer, gw_arena *arena, gw_layer_choice choice,
                          int layer, gw_crop box);

// That of a layer, times that of its cel.
int gw_opacity_of_layer(const gw_sprite *sprite, int frame, int layer);

// Blends the source into the backdrop, which holds all of its box.
void gw_blend_bitmap(gw_bitmap backdrop, gw_bitmap source, int mode, int opacity);

// The pixel at a place on the canvas.
static inline gw_color *gw_bitmap_at(gw_bitmap bitmap, int x, int y)
{
    return bitmap.pixels + (size_t)(y - bitmap.box.y) * (size_t)bitmap.box.width +
           (x - bitmap.box.x);
}

static inline gw_pixels gw_pixels_of_bitmap(gw_bitmap bitmap)
{
    return (gw_pixels){(uint8_t *)bitmap.pixels, bitmap.box.width, bitmap.box.height, 4};
}

static inline gw_crop gw_canvas_of(const gw_sprite *sprite)
{
    return (gw_crop){0, 0, sprite->width, sprite->height};
}

// The first frame of an Aseprite file, as Aseprite would export it.
gw_pixels gw_flatten_sprite(gw_arena *arena, gw_bytes content, const char *file);
