// The matter of a body: its colliders, and where it balances.
#pragma once

#include "geometry/decompose/colliders.h"

#include <groundwork/level.h>

void gw_give_colliders(gw_body *body, gw_colliders colliders);

// A body with no mass gets the centre of its area, or else of its chains' bounds.
gw_vec2 gw_center_of_mass(const gw_body *body, const gw_material *const *materials);

// A chain that bounds no piece: a line or an outline. One-way ones are one-sided, like a solid's.
bool gw_is_line(const gw_body *body, const gw_chain *chain);

// A dynamic body with no name, of ground that has come loose. It has triangles.
gw_body *gw_make_loose_body(gw_arena *arena, const gw_area *area, gw_grid grid,
                            double pixels_per_meter, const gw_material *const *materials);
