// The boxes of a volume's water.
#pragma once

#include "volume/volume.h"

#include <groundwork/water.h>

// Water of one of the volume's materials.
gw_water gw_water_in_box(const gw_volume *volume, gw_box bounds, int material);

static inline bool gw_box_has_room(gw_box box)
{
    return box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z;
}
