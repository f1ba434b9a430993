// The shapes of stamps, each as a depth about its own centre, with y along its height.
#pragma once

#include "volume/settings.h"

// A shape at one size.
typedef struct gw_sized_shape {
    gw_xyz half; // of the box round it
    double taper;
    double lift;        // of its centre over the stamp's point
    double cell_side;   // if it is made of cubes, which then line up with the voxels; else 0
    const void *shared; // what `prepare` gave
} gw_sized_shape;

typedef struct gw_stamp_shape {
    gw_setting setting;
    void (*measure)(gw_sized_shape *figure, const gw_value *values, gw_random *random);
    // Negative outside. Where it is out of GW_DENSITY_REACH by some distance, it stays out of reach
    // for that distance all round, as a true distance does.
    double (*depth)(const gw_sized_shape *figure, gw_xyz point);
    const void *(*prepare)(gw_arena *arena, const gw_value *values); // once for all sizes; or NULL
    uint8_t (*material)(const gw_sized_shape *figure, gw_xyz point); // of one inside; or NULL
} gw_stamp_shape;

extern const gw_setting gw_shape_setting;
extern const gw_stamp_shape gw_drawing_shape, gw_model_shape, gw_heightmap_shape;

// The depth in what two shapes have in common, where their surfaces meet squarely.
static inline double gw_depth_in_both(double a, double b)
{
    return a < 0 && b < 0 ? -sqrt(a * a + b * b) : gw_least(a, b);
}
