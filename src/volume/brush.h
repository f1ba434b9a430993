// The capsule with which an edit, or a stroke in a recipe, changes voxels.
#pragma once

#include "volume/blend.h"

typedef struct gw_capsule_brush {
    gw_xyz from, way;
    double inverse_square; // of its length, or 0
    double radius;
} gw_capsule_brush;

// Fills in `shape`, at which the field points.
gw_depth_field gw_field_of_brush(const gw_volume *volume, gw_capsule brush,
                                 gw_capsule_brush *shape);
