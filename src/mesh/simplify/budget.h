// Shares a budget of triangles between a volume's ground and its scenery.
#pragma once

#include "base/report.h"
#include "mesh/simplify/half_edges.h"

typedef struct gw_fitted_volume {
    const gw_level *level;            // with only the entities whose models are to be drawn
    const gw_half_edge_mesh *surface; // NULL where the volume's own chunks serve as they are
    int chunk_side;                   // in voxels
} gw_fitted_volume;

// Meets the options `max_triangles` and `chunk`, with a warning of what was given up, or fails the
// job. The options have been checked.
gw_fitted_volume gw_fit_volume(gw_arena *arena, const gw_level *level,
                               const gw_mesh_options *options, gw_report *report, gw_place place);
