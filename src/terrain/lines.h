// The terrain's lines and outlines, which have no inside: shared out among chunks, carved, and
// joined again.
#pragma once

#include "terrain/revision.h"

// Gives each chunk its parts of the body's two-sided chains.
void gw_cut_lines(gw_revision *revision, const gw_body *body);

// Removes what lies under the outline from the lines of one square.
void gw_carve_lines(gw_revision *revision, gw_cell cell, gw_ring outline);

// Appends the lines of all chunks, with parts that continue each other as one chain.
void gw_join_lines(gw_arena *arena, gw_chain_array *chains, const gw_terrain *terrain);
