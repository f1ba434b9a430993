// The navigation mesh in a level's JSON.
#pragma once

#include "base/json_writer.h"
#include "store/fields.h"

#include <groundwork/navigation.h>

// Writes nothing if the mesh is NULL.
void gw_write_navigation(gw_json_writer *out, const gw_navigation_mesh *mesh);

gw_field_reader gw_read_navigation; // gw_navigation_mesh *; its polygons have no neighbours yet

// The file leaves neighbours out. This finds them, from the edges that polygons share.
void gw_link_navigation(gw_arena *arena, gw_navigation_mesh *mesh, double grid_step);
