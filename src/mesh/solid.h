// The triangles of one body: its front, and with depth its walls and its back.
#pragma once

#include "mesh/draft.h"
#include "mesh/relief.h"

typedef struct gw_solid_form {
    gw_grid grid;
    double pixels_per_meter;
    gw_bevel bevel;
    gw_vec2 origin; // in level space
    int node;       // GW_NONE for the terrain, which is cut into the draft's chunks
} gw_solid_form;

// The body reaches from the draft's `front` to its `back`.
void gw_add_solid(gw_draft *draft, const gw_area *area, const gw_solid_form *form);
