// A transaction makes an edit atomic. New chunks are staged in scratch memory, and replace the live
// ones only when nothing can fail any more.
#pragma once

#include "terrain/terrain.h"

typedef struct gw_staged_chunk {
    gw_chunk chunk;                     // its view's chains are the ground's only
    const gw_chunk *old;                // the live one, or NULL
    bool solid_changed, chains_changed; // for the report
    bool needs_contours, needs_chains;  // the stages that are out of date
} gw_staged_chunk;

// Set `arena` and `terrain`, and leave the rest zero.
typedef struct gw_transaction {
    gw_arena *arena;
    gw_terrain *terrain;
    gw_cell_map cells;
    GW_ARRAY(gw_staged_chunk *) staged; // by their indices in `cells`
    GW_ARRAY(gw_bounds) removed;        // around each component that has gone whole
} gw_transaction;

// The square's staged chunk, or else its live one, or NULL.
const gw_chunk *gw_current_chunk(const gw_transaction *transaction, gw_cell cell);

// The square's staged chunk, which starts out as the live one.
gw_staged_chunk *gw_stage_chunk(gw_transaction *transaction, gw_cell cell);

// Brings contours and chains up to date, and makes the staged chunks live. The report's changes lie
// in `arena`, and the replaced chunks are freed when it closes. If this fails, nothing has changed.
void gw_commit_transaction(gw_transaction *transaction, gw_arena *arena, gw_edit_report *report);
