// Terrains for tests, of outlines and of pixels.
#pragma once

#include "codec/png_writer.h"
#include "support/levels.h"

#include <groundwork/groundwork.h>

// Each of these is freed when the arena closes.
gw_terrain *terrain_of(gw_arena *arena, const gw_level *level, const gw_terrain_options *options);
const gw_edit_report *kept_report(gw_arena *arena, gw_edit_report *report, const gw_error *error);
const gw_edit_report *carve(gw_arena *arena, gw_terrain *terrain, gw_brush brush);
const gw_level *damaged(gw_arena *arena, const gw_level *level, const gw_terrain *terrain);

#define CIRCLE(x, y, radius) ((gw_brush){&(gw_vec2){x, y}, 1, radius})
#define BOX(left, top, right, bottom)                                                              \
    ((gw_brush){(gw_vec2[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4, 0})

// The colour of a picture at a point.
typedef gw_color painter(gw_vec2 point, const void *context);

// A PNG with `samples` squared of them averaged in each pixel.
gw_bytes painted_png(gw_arena *arena, int width, int height, int samples, painter *paint,
                     const void *context);

// Writes the file in a folder of its own, with that materials file beside it unless it is NULL. In
// the materials, single quotes stand for double ones.
const char *saved_source(gw_arena *arena, const char *name, gw_bytes content,
                         const char *materials);

gw_terrain *pixel_terrain_of(gw_arena *arena, gw_bytes png, const char *materials);
