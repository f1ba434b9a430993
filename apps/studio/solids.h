// Draws triangles in three dimensions, with baked light or with the sun and its shadows.
#pragma once

#include "graphics.h"

#include <cglm/cglm.h>

typedef struct solid_vertex {
    gw_vec3 position, normal, color; // the colour is linear
    gw_uv uv;
} solid_vertex;

// Triangles on their way to the graphics card, three vertices each.
typedef struct soup {
    solid_vertex *vertices;
    int count, capacity;
} soup;

typedef struct solid {
    GLuint array, buffer, texture;
    int count;
} solid;

typedef struct solid_renderer {
    GLuint program, white, palette, shadows, shadow_frame;
    mat4 sun_matrix;
} solid_renderer;

void open_solid_renderer(solid_renderer *r);
void close_solid_renderer(solid_renderer *r);

void add_primitive(soup *into, const gw_primitive *primitive, gw_color color, mat4 transform);
void add_chunk(soup *into, const gw_volume_chunk *chunk, const gw_material *const *materials,
               mat4 transform);

// Empties the soup. A solid that is zeroed has no triangles.
void upload_soup(solid *into, soup *from);
void close_solid(solid *s);

// What is drawn between these two casts shadows. `reach` is the radius of all that can.
void begin_shadows(solid_renderer *r, vec3 center, float reach);
void end_shadows(void);

void begin_solids(const solid_renderer *r, mat4 matrix, bool is_lit);
void set_solid_matrix(const solid_renderer *r, mat4 matrix);
void use_materials(const solid_renderer *r, bool from_palette);
void draw_solid(const solid_renderer *r, const solid *s);
void end_solids(void);

bool is_box_in_view(mat4 matrix, gw_box box);
