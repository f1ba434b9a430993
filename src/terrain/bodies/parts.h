// Turns the fragments of a body into staged bodies, with their colliders and their shares of art.
#pragma once

#include "terrain/art/growing_mesh.h"
#include "terrain/bodies/body_set.h"
#include "terrain/bodies/fracture.h"

// All that tells a part from the level's body that it came from. It is copied when it is staged.
typedef struct gw_part_plan {
    int index, source, parent;
    const char *id;
    gw_body_type type;
    gw_vec2 origin;
    gw_pose pose;
    gw_area area;
    gw_chain_array lines;
    gw_art_mesh_list art; // its `owner` and `body` are replaced
} gw_part_plan;

void gw_restage_body(gw_body_transaction *transaction, const gw_part_plan *plan);

// Stages what the cut leaves of a live body, unless it misses.
void gw_cut_body(gw_body_transaction *transaction, int index, const gw_cut *cut);

// Stages ground that has come loose, with the art that it carries.
void gw_stage_fallen_ground(gw_body_transaction *transaction, const gw_body *ground,
                            gw_art_mesh_list art);
