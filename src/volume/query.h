// What the rest of the folder asks of a volume's surface.
#pragma once

#include "volume/volume.h"

// Whether the surface passes within half a voxel of a point.
bool gw_is_on_surface(const gw_volume *volume, gw_xyz point);
