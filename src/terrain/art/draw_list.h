// Draw lists, for the exporters.
#pragma once

#include "base/arena.h"

#include <groundwork/draw_list.h>

// gw_make_draw_list within a job.
gw_draw_list gw_list_art(gw_arena *arena, const gw_level *level, const gw_terrain *terrain,
                         const gw_draw_options *options);

// Puts generated art in place of all the art that the level has.
void gw_use_generated_art(gw_arena *arena, gw_level *level);
