// The triangles of one body: its front, and with depth its walls and its back.
#pragma once

#include "mesh/builder.h"
#include "mesh/relief.h"

typedef struct gw_solid_form {
    gw_grid grid;
    double pixels_per_meter;
    gw_bevel bevel;
    gw_vec2 origin; // in level space
    int node;       // GW_NONE for the terrain, which is cut into the builder's chunks
    bool is_diced;  // cut into squares, so that no triangle is too long to take baked light
} gw_solid_form;

// The body reaches from the builder's `front` to its `back`.
void gw_add_solid(gw_mesh_builder *builder, const gw_area *area, const gw_solid_form *form);
