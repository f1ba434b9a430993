// A model of coloured cubes, with y up, as a stamp takes it.
#pragma once

#include "volume/volume.h"

enum {
    GW_MODEL_COLORS = 256
};

typedef struct gw_voxel_model {
    gw_ijk size;    // of the least box round its cubes
    uint8_t *cells; // indices of colours, with 0 for empty; x runs fastest, then y
    gw_color colors[GW_MODEL_COLORS];
    uint8_t materials[GW_MODEL_COLORS]; // for each colour, the recipe's nearest
} gw_voxel_model;

static inline int gw_model_index(gw_ijk size, gw_ijk at)
{
    return (at.z * size.y + at.y) * size.x + at.x;
}

// Fills in `materials`, with none that is shunned unless all are.
void gw_match_model_colors(gw_voxel_model *model, const gw_material *const *materials, int count,
                           const bool *is_shunned);
