// The first stage of a chunk: its solid polygons, and all that depends on them alone.
#pragma once

#include "terrain/chunks/transaction.h"

bool gw_same_ground(const gw_area *a, const gw_area *b);

// Gives the square that solid, unless it has it already. The area is as the overlay made it, lies
// within the square and in the transaction's arena, and is taken over.
void gw_set_ground(gw_transaction *transaction, gw_cell cell, gw_area area);

// Removes those of the square's components whose flags are set.
void gw_remove_components(gw_transaction *transaction, gw_cell cell, const bool *is_removed);

// The component at a point, or GW_NONE. The chunk may be NULL.
int gw_component_at(const gw_chunk *chunk, gw_vec2 point);

bool gw_region_holds(const gw_region *region, gw_vec2 point);
