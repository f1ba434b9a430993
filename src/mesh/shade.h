// The light that falls on one point of a surface.
#pragma once

#include "base/report.h"
#include "mesh/occluders.h"
#include "mesh/rock.h"

enum {
    GW_SKY_RAYS = 5,
};

typedef struct gw_lighting {
    gw_rock rock;
    gw_occluders occluders;
    GW_ARRAY(struct gw_lamp) lamps;
    gw_bvh lamp_tree;
    gw_xyz sun; // of unit length
    gw_fan near_rays;
    gw_vec2 sky_rays[GW_SKY_RAYS];
} gw_lighting;

gw_lighting gw_set_up_lighting(gw_arena *arena, const gw_mesh_builder *builder,
                               const gw_level *level, gw_xyz sun, gw_report *report);

// Linear red, green and blue, from 0 to 1.
gw_xyz gw_shade(const gw_lighting *lighting, gw_xyz position, gw_xyz normal);
