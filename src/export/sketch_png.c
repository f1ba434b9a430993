// Paints a sketch into pixels with the geometry kernel, and writes them as PNG.
#include "codec/png_writer.h"
#include "export/font.h"
#include "export/sketch.h"
#include "geometry/path/flatten.h"
#include "geometry/path/stroke.h"
#include "geometry/raster/rasterize.h"

#include <string.h>

#define TOLERANCE 0.04

// No screen could tell a circle this large from a line, and its chords would be legion.
#define LARGEST_FINE_RADIUS 1e5

static uint8_t blend(int under, int over, int alpha)
{
    return (uint8_t)((under * (255 - alpha) + over * alpha + 127) / 255);
}

static void fill(gw_arena *arena, gw_pixels pixels, gw_polylines rings, gw_color color)
{
    gw_coverage coverage = gw_rasterize(arena, rings, pixels.width, pixels.height);
    for (int i = 0; i < coverage.count; i++) {
        gw_run_of_pixels run = coverage.runs[i];
        int alpha = blend(0, color.a, run.coverage);
        uint8_t *pixel = pixels.bytes + 3 * ((size_t)run.y * (size_t)pixels.width + (size_t)run.x);
        for (int x = 0; x < run.count; x++, pixel += 3) {
            pixel[0] = blend(pixel[0], color.r, alpha);
            pixel[1] = blend(pixel[1], color.g, alpha);
            pixel[2] = blend(pixel[2], color.b, alpha);
        }
    }
}

static void paint(gw_arena *arena, gw_pixels pixels, gw_step_array steps, gw_ink ink,
                  double tolerance)
{
    gw_path path = {steps.items, steps.count};
    gw_pen pen = {.width = ink.width, .cap = GW_CAP_ROUND, .join = GW_JOIN_ROUND};
    gw_polylines rings = ink.width > 0 ? gw_stroke_path(arena, path, &pen, GW_IDENTITY, tolerance)
                                       : gw_flatten_path(arena, path, GW_IDENTITY, tolerance);
    fill(arena, pixels, rings, ink.color);
}

static void add_polyline(gw_arena *arena, gw_step_array *steps, gw_polyline line)
{
    for (int i = 0; i < line.count; i++) {
        GW_PUSH(arena, *steps, (gw_step){.verb = i == 0 ? GW_MOVE : GW_LINE, .to = line.points[i]});
    }
    if (line.closed) {
        GW_PUSH(arena, *steps, (gw_step){.verb = GW_CLOSE});
    }
}

static void paint_mark(gw_arena *arena, gw_pixels pixels, const gw_sketch *sketch,
                       const gw_mark *mark)
{
    gw_step_array steps = {0};
    gw_ink ink = mark->ink;
    double tolerance = TOLERANCE;
    if (mark->kind == GW_MARK_LINES) {
        for (int i = 0; i < mark->lines.count; i++) {
            add_polyline(arena, &steps, sketch->lines.items[mark->lines.first + i]);
        }
    } else if (mark->kind == GW_MARK_CIRCLE) {
        gw_add_ellipse(arena, &steps, mark->at, (gw_vec2){mark->size, mark->size});
        tolerance *= gw_most(mark->size / LARGEST_FINE_RADIUS, 1);
    } else {
        gw_add_lettering(arena, &steps, mark->text, mark->at, mark->size);
        ink.width = mark->size * GW_FONT_PEN_WIDTH;
        if (mark->ink.width > 0) {
            paint(arena, pixels, steps, (gw_ink){GW_HALO_COLOR, ink.width + mark->ink.width},
                  tolerance);
        }
    }
    paint(arena, pixels, steps, ink, tolerance);
}

void gw_append_sketch_png(gw_buffer *buffer, const gw_sketch *sketch)
{
    size_t size = 3 * (size_t)sketch->width * (size_t)sketch->height;
    gw_pixels pixels = {gw_alloc(sketch->arena, size, 1), sketch->width, sketch->height, 3};
    memset(pixels.bytes, 255, size);
    for (int i = 0; i < sketch->marks.count; i++) {
        gw_arena *scratch = gw_arena_open(sketch->arena);
        paint_mark(scratch, pixels, sketch, &sketch->marks.items[i]);
        gw_arena_close(scratch);
    }
    gw_append_png(buffer, pixels);
}
