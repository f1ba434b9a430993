// The matter of a body: its colliders, and where it balances.
#pragma once

#include "geometry/decompose/colliders.h"

#include <groundwork/level.h>

void gw_give_colliders(gw_body *body, gw_colliders colliders);

// A body with no mass gets the centre of its area, or else of its chains' bounds.
gw_vec2 gw_center_of_mass(const gw_body *body, const gw_material *const *materials);
