// Turns a level over, between y down and y up.
#pragma once

#include "base/arena.h"

#include <groundwork/level.h>

// Negates y and angles, and reverses rings, pieces, chains and triangles so that they wind as
// before. Doing it twice gives the level back. The result shares strings with the original.
gw_level gw_mirror_level(gw_arena *arena, const gw_level *level);
