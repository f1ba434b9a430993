// Draws flat shapes, many to a call.
#pragma once

#include "graphics.h"

#include <cglm/cglm.h>

// Where a body is: its point p lies at position + (p - origin), turned by `turn`.
typedef struct stance {
    gw_vec2 origin, position, turn;
} stance;

#define AS_DRAWN ((stance){.turn = {1, 0}})

static inline gw_vec2 point_in(stance at, gw_vec2 point)
{
    gw_vec2 local = minus(point, at.origin);
    return plus(plus(at.position, local.x, at.turn), local.y, (gw_vec2){-at.turn.y, at.turn.x});
}

typedef enum sampling {
    SAMPLE_REPEATING,
    SAMPLE_CLAMPED,
    SAMPLE_NEAREST, // so that the tiles of a sheet do not bleed into each other
    SAMPLING_COUNT,
} sampling;

// A texture, and where it lies: (0, 0) at `origin`, and (1, 1) a `size` further.
typedef struct paint {
    GLuint texture;
    gw_vec2 origin, size;
    sampling sampling;
} paint;

#define PLAIN ((paint){.size = {1, 1}})

typedef struct batch {
    GLuint flat_program, array, buffer, white;
    GLuint samplers[SAMPLING_COUNT]; // 0 leaves it to the texture
    GLuint program;                  // in use
    mat4 matrix;
    stance stance; // of all that is added
    paint paint;
    struct batch_vertex *vertices;
    int count;
} batch;

void open_batch(batch *b);
void close_batch(batch *b);

// Begins with plain paint, and shapes as they were drawn.
void begin_batch(batch *b, mat4 matrix);
void flush_batch(batch *b);
void use_paint(batch *b, paint wanted);

void add_triangle(batch *b, gw_vec2 p, gw_vec2 q, gw_vec2 r, gw_color color);
void add_quad(batch *b, gw_vec2 p, gw_vec2 q, gw_vec2 r, gw_vec2 s, gw_color color);
void add_line(batch *b, gw_vec2 from, gw_vec2 to, double width, gw_color color);
void add_ellipse(batch *b, gw_vec2 center, double half_width, double half_height, gw_color color);

// A parallelogram that shows a rectangle of the texture.
void add_picture(batch *b, gw_vec2 origin, gw_vec2 across, gw_vec2 down, gw_bounds uv,
                 gw_color tint);

// Its UVs are divided by the paint's size.
void add_art_mesh(batch *b, const gw_art_mesh *mesh);

// Fills the window, whatever the matrix, and ends the batch.
void draw_sky(batch *b, gw_color top, gw_color bottom);
