// What the importers of tile maps share, whichever editor made the map.
//
// A map becomes layers. A layer holds shapes and tiles, or is a grid whose prototypes are tiles.
#pragma once

#include "base/table.h"
#include "level/drawing.h"

// An object with nothing in it yet. Unless the place names a file, it is in its parent's.
gw_object gw_new_map_object(gw_arena *arena, const gw_drawing *drawing, gw_object_type type,
                            int parent, gw_place place);

// Counts it against the limit `objects`, and returns its index.
int gw_add_map_object(gw_arena *arena, gw_drawing *drawing, const gw_object *object);

gw_path gw_box_path(gw_arena *arena, gw_vec2 size);
gw_path gw_path_through(gw_arena *arena, const gw_vec2 *points, int count, bool closed);

// A gid, or global tile id, says what a cell holds. These bits name the tile, and are 0 for none.
// The others say how it is flipped.
#define GW_GID_TILE_BITS UINT32_C(0x0FFFFFFF)

// The distinct gids of a layer, numbered from 1 in the order in which they are met.
typedef struct gw_gid_list {
    gw_arena *arena;
    GW_ARRAY(uint32_t) gids;
    gw_table number_of_gid;
    struct {
        uint32_t gid, number;
    } recent[1024]; // spares nearly every cell the table
} gw_gid_list;

// The gid's number, or 0 if it is no tile.
uint32_t gw_number_of_gid(gw_gid_list *list, uint32_t gid);
