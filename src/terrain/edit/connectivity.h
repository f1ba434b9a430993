// Which ground is connected, across chunks.
#pragma once

#include "terrain/chunks/transaction.h"

// After a transaction's ground has been carved within some bounds: removes the specks that this has
// left, and lists in the report what it has cut loose. The list goes in `arena`.
void gw_find_loose_ground(gw_transaction *transaction, gw_bounds carved, gw_arena *arena,
                          gw_edit_report *report);

// Removes all the ground that is connected to the point. Returns it as a dynamic body in `arena`,
// or NULL if there is none.
const gw_body *gw_remove_connected_ground(gw_transaction *transaction, gw_arena *arena,
                                          gw_vec2 point);
