// The edits of bodies, for the edits of the ground that take them in.
#pragma once

#include "terrain/art/art_chunks.h"
#include "terrain/bodies/body_set.h"
#include "terrain/chunks/transaction.h"

// Stages what the brush leaves of one body, or of GW_EVERY_BODY.
void gw_carve_bodies(gw_body_transaction *transaction, int index, gw_brush brush);

// Stages the report's loose ground as bodies, in place of listing it. The report lies in `arena`.
void gw_drop_loose_ground(gw_body_transaction *transaction, gw_transaction *ground,
                          gw_art_transaction *art, gw_arena *arena, gw_edit_report *report);

// Settles the joints, and does all else that can fail. Returns the set to install.
gw_body_set *gw_prepare_body_commit(gw_body_transaction *transaction, const gw_transaction *ground,
                                    gw_arena *arena, gw_edit_report *report);
