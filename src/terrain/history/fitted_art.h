// A delta holds shapes and no art, so that a server needs none. These fit a terrain's own art to
// the shapes that have arrived.
#pragma once

#include "terrain/art/art_chunks.h"
#include "terrain/chunks/transaction.h"

// Stages the loss of art where the staged ground has gone, and new art where it has come.
void gw_fit_ground_art(gw_art_transaction *art, const gw_transaction *ground);

// The art for a part of one of the level's bodies; or with a source of 0, for fallen ground.
gw_art_mesh_list gw_fit_body_art(gw_arena *arena, const gw_terrain *terrain, int source,
                                 const gw_area *part);
