// A terrain as it is going to be. Chunks are staged in scratch memory, and take the place of the
// live ones only when nothing can fail any more.
#pragma once

#include "terrain/terrain.h"

typedef struct gw_staged_chunk {
    gw_chunk chunk;      // its view's chains are the ground's only
    const gw_chunk *old; // the live one, or NULL
    bool solid_changed, chains_changed;
    bool needs_outside, needs_chains;
} gw_staged_chunk;

// Set `arena` and `terrain`, and leave the rest zero.
typedef struct gw_revision {
    gw_arena *arena;
    gw_terrain *terrain;
    gw_cell_map cells;
    GW_ARRAY(gw_staged_chunk *) staged; // by their indices in `cells`
} gw_revision;

// The square's staged chunk, or else its live one, or NULL.
const gw_chunk *gw_revised_chunk(const gw_revision *revision, gw_cell cell);

// The square's staged chunk, which starts out as the live one.
gw_staged_chunk *gw_stage_chunk(gw_revision *revision, gw_cell cell);

// Brings outsides and chains up to date, and makes the staged chunks live. The chunks that went are
// freed when `arena` closes, and the report's changes lie in it. If this fails, nothing has
// changed.
void gw_commit_revision(gw_revision *revision, gw_arena *arena, gw_edit_report *report);
