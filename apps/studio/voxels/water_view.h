// Blends a volume's water over all that has been drawn.
#pragma once

#include "batch.h"

typedef struct water_view {
    GLuint program, array;
} water_view;

void open_water_view(water_view *view);
void close_water_view(water_view *view);

// The batch tints the whole view when the eye is under water.
void draw_water(const water_view *view, batch *b, const gw_volume *volume, mat4 matrix, vec3 eye);
