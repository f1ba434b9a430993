// Copies of bodies and their art that point only into an arena.
#pragma once

#include "base/arena.h"

#include <groundwork/level.h>

gw_body *gw_copy_body(gw_arena *arena, const gw_body *body, bool with_triangles);
gw_art_mesh *gw_copy_art_mesh(gw_arena *arena, const gw_art_mesh *mesh);
