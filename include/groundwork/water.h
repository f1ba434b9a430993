// Water in a volume: it blocks nothing, is drawn translucent, and says how deep it is.
//
// A recipe's `water` procedure makes a box, and all in the box that is not ground is water. So a
// crater below its surface is flooded at once, and ground that is put into it displaces it. Edits
// and rollbacks never change the boxes. These calls allocate nothing and only read the volume.
#ifndef GROUNDWORK_WATER_H
#define GROUNDWORK_WATER_H

#include "volume.h"

#ifdef __cplusplus
extern "C" {
#endif

// To draw it, blend its box over the ground, with a depth test. It lasts as long as its volume, and
// may gain members at its end, so never allocate or copy one.
typedef struct gw_water {
    gw_box bounds; // the top is its surface
    int material;
    gw_color color; // the material's; where that is opaque, with an alpha of 160
} gw_water;

// Indices run from 0 up to the count. Out of range, the water is NULL.
GW_API int gw_water_count(const gw_volume *volume);
GW_API const gw_water *gw_get_water(const gw_volume *volume, int index);

// How many metres a point lies under a surface: 0 in the air, and in the ground. Where boxes
// overlap, the highest surface counts.
GW_API float gw_water_depth_at(const gw_volume *volume, gw_vec3 point);

// The water at one place, from top to bottom.
typedef struct gw_water_column {
    float surface; // its height
    float bottom;  // the height of the first ground below the point, else of the box's bottom
    int material;
} gw_water_column;

// The water that a point is in, or else the first straight below it with no ground between. Returns
// false if there is none, or the point is in the ground or not finite. `column` may be NULL, and is
// written only when the answer is true.
GW_API bool gw_find_water(const gw_volume *volume, gw_vec3 point, gw_water_column *column);

#ifdef __cplusplus
}
#endif

#endif
