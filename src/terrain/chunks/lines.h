// The terrain's lines: two-sided chains with no inside. They are split among chunks, carved, and
// joined again.
#pragma once

#include "terrain/chunks/transaction.h"

// Gives each chunk its parts of the body's two-sided chains.
void gw_cut_lines(gw_transaction *transaction, const gw_body *body);

// Removes what lies under the outline from the lines of one square.
void gw_carve_lines(gw_transaction *transaction, gw_cell cell, gw_ring outline);

// Appends the lines of all chunks, with parts that continue each other as one chain.
void gw_join_lines(gw_arena *arena, gw_chain_array *chains, const gw_terrain *terrain);
