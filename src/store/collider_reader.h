// Reads the regions, pieces and chains of a level's JSON, and checks what their users rely on.
#pragma once

#include "store/fields.h"

// A ring of a region. It can only be checked once the level's grid is known.
typedef struct gw_stored_ring {
    gw_vec2 *points;
    int count;
    bool is_hole;
    gw_place place;
} gw_stored_ring;

// What these functions expect as the reader's context.
typedef struct gw_collider_context {
    gw_table materials; // from name to index
    GW_ARRAY(gw_stored_ring) rings;
} gw_collider_context;

// Field readers, with the type of their target.
gw_field_reader gw_read_coordinate; // double
gw_field_reader gw_read_point;      // gw_vec2
gw_field_reader gw_read_points;     // gw_ring
gw_field_reader gw_read_regions;    // gw_body
gw_field_reader gw_read_pieces;     // gw_body
gw_field_reader gw_read_chains;     // gw_body

// Checks the rings that were read against the level's grid. If that is 0, chooses one and moves
// them onto it.
void gw_settle_grid(gw_store_reader *reader, gw_level *level, gw_place place);
