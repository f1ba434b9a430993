// The memory that lets an edit swap chunks, of ground or of art, without failing half way.
#pragma once

#include "terrain/chunks/cell_map.h"

// Grows a map of squares on the heap, and the array of chunk pointers that its indices lead to, for
// `extra` more squares. Returns the array. Their contents stay the same, so a later failure has
// nothing to undo.
void *gw_reserve_squares(gw_arena *arena, gw_cell_map *ids, void *chunks, int *capacity, int extra);

// Empty places for chunks on the heap, which are freed when the arena closes. Until the swap they
// hold the new ones, so a failure leaks nothing. After it they hold the old ones, which the game
// may still read in the report.
void **gw_hold_chunks(gw_arena *arena, int count);
