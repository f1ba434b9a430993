// What an edit does to the source's art.
#pragma once

#include "terrain/art/art_chunks.h"
#include "terrain/chunks/transaction.h"

// Stages the art of an edit whose ground is staged, and not yet committed. What it adds to the
// report lies in `arena`.
void gw_edit_art(gw_art_transaction *art, const gw_transaction *ground, const gw_terrain_edit *edit,
                 gw_arena *arena, gw_edit_report *report);
