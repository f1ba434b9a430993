// The first layer of a chunk: its solid.
#pragma once

#include "terrain/revision.h"

// Gives the square that solid, unless it has it already. The area is as the overlay made it, lies
// within the square and in the revision's arena, and is taken over.
void gw_set_ground(gw_revision *revision, gw_cell cell, gw_area area);

// Removes those of the square's clods whose flags are set.
void gw_remove_clods(gw_revision *revision, gw_cell cell, const bool *is_removed);

// The clod at a point, or GW_NONE. The chunk may be NULL.
int gw_clod_at(const gw_chunk *chunk, gw_vec2 point);
