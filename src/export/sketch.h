// A picture as a list of marks, from back to front, to be written as SVG or as PNG. Lengths are the
// picture's pixels.
#pragma once

#include "base/array.h"
#include "base/text.h"

#include <groundwork/geometry.h>

typedef enum gw_mark_kind {
    GW_MARK_LINES,
    GW_MARK_CIRCLE,
    GW_MARK_TEXT,
} gw_mark_kind;

// A round pen of that width, or with a width of 0 a fill by the non-zero rule. On text, a width
// gives a pale halo that keeps it legible over anything.
typedef struct gw_ink {
    gw_color color;
    double width;
} gw_ink;

typedef struct gw_mark {
    gw_mark_kind kind;
    gw_ink ink;
    gw_span lines;    // in the sketch's `lines`
    gw_vec2 at;       // a circle's centre, or the left end of the text's baseline
    double size;      // a circle's radius, or the font's size
    const char *text; // valid in XML, but not yet escaped
} gw_mark;

// Zero all but the arena to begin.
typedef struct gw_sketch {
    gw_arena *arena;
    int width, height;
    GW_ARRAY(gw_mark) marks;
    GW_ARRAY(gw_polyline) lines;
} gw_sketch;

#define GW_HALO_COLOR ((gw_color){255, 255, 255, 255})

static inline gw_ink gw_filling(gw_color color)
{
    return (gw_ink){color, 0};
}

// Copies the points. Lines that follow one another in the same ink make one mark, so a ring that
// winds the other way is a hole in those before it.
void gw_sketch_line(gw_sketch *sketch, gw_ink ink, gw_polyline line);
void gw_sketch_segment(gw_sketch *sketch, gw_ink ink, gw_vec2 from, gw_vec2 to);
void gw_sketch_box(gw_sketch *sketch, gw_ink ink, gw_bounds box);
void gw_sketch_circle(gw_sketch *sketch, gw_ink ink, gw_vec2 center, double radius);

// One line of text, whose left end is half way up its capitals at `at`. What XML cannot hold
// becomes question marks.
void gw_sketch_text(gw_sketch *sketch, gw_ink ink, gw_vec2 at, double size, const char *text);

void gw_append_sketch_svg(gw_buffer *buffer, const gw_sketch *sketch);
void gw_append_sketch_png(gw_buffer *buffer, const gw_sketch *sketch);
