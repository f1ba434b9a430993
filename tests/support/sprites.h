// Writes small Aseprite files, for tests and benchmarks.
#pragma once

#include "base/text.h"

#include <groundwork/level.h>

typedef struct sprite_writer {
    gw_buffer file;
    int pixel_size;
    size_t frame, chunk; // where the open ones start, or 0
} sprite_writer;

typedef struct layer_form {
    const char *name;
    bool hidden;
    int flags; // besides the one for being visible
    int type;  // 1 for a group, 2 for a tilemap
    int depth, mode;
    int transparency; // 255 less its opacity
} layer_form;

// `flags` are the header's, besides the one that says that layers have an opacity.
sprite_writer begin_sprite(gw_arena *arena, int width, int height, int pixel_size, int flags);
void next_frame(sprite_writer *w);
gw_bytes finish_sprite(sprite_writer *w);

// Any chunk may be written with these. It ends where the next one begins.
void begin_chunk(sprite_writer *w, int type);
void put_string(sprite_writer *w, const char *text);
void put_packed(sprite_writer *w, const void *bytes, size_t size);

// Each digit of `sizes` is the bytes of one number, and each dot is a zero byte.
void put_numbers(sprite_writer *w, const char *sizes, const int64_t *numbers);
#define PUT(w, sizes, ...) put_numbers(w, sizes, (const int64_t[]){__VA_ARGS__})

void put_layer(sprite_writer *w, layer_form layer);
#define PUT_LAYER(w, ...) put_layer(w, (layer_form){.name = __VA_ARGS__})

// What all cels begin with.
void begin_cel(sprite_writer *w, int layer, int x, int y, int type, int z_index);

// A packed cel, and one of a single RGBA colour.
void put_cel(sprite_writer *w, int layer, gw_crop box, const void *pixels);
void put_box(sprite_writer *w, int layer, gw_crop box, gw_color color);
