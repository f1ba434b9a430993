// Sweeps and overlaps of capsules, in double precision.
#pragma once

#include "volume/query/cell.h"

// All within `radius` of the segment from `base` to `base + axis`.
typedef struct gw_swept_shape {
    gw_xyz base, axis;
    double radius;
} gw_swept_shape;

typedef struct gw_touch {
    gw_xyz point;  // on the ground
    gw_xyz normal; // from there towards the shape's axis
    double depth;  // how far the shape reaches past `point`; negative for a gap
    double fraction;
    int material; // GW_EMPTY if nothing is touched
} gw_touch;

// The first triangle that the shape touches while it comes nearer to it. The fraction is 1 if there
// is none. The axis must start outside the ground.
gw_touch gw_first_touch(const gw_volume *volume, gw_swept_shape shape, gw_xyz way);

// The nearest triangle that the shape reaches. Where the axis crosses it, the depth is the radius.
gw_touch gw_deepest_touch(const gw_volume *volume, gw_swept_shape shape);

// Whether any of the axis lies in the ground, given the shape's deepest touch.
bool gw_is_buried(const gw_volume *volume, gw_swept_shape shape, gw_touch deepest);
