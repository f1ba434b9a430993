// Questions about draw lists.
#pragma once

#include "support/testing.h"

#include <groundwork/draw_list.h>

// What the topmost triangle at a point shows.
typedef struct sight {
    const gw_art_mesh *mesh; // NULL if there is none
    gw_art_vertex vertex;
} sight;

sight look(const gw_art_mesh *const *meshes, int count, gw_vec2 point);
sight look_at(const gw_draw_list *list, double x, double y);

// The source's art. It is freed when the arena closes, and `terrain` may be NULL.
const gw_draw_list *listed(gw_arena *arena, const gw_level *level, const gw_terrain *terrain);
