// The level's mesh, for the commands that need one.
#pragma once

#include "request.h"

typedef struct meshing {
    gw_assets *assets;
    gw_level *finer; // the source loaded again, where the mesh is finer than the colliders
    gw_mesh *mesh;
} meshing;

// Prints the warnings, or the error. Free `made` either way.
exit_status make_mesh(const request *asked, const gw_level *level, meshing *made);

// Only the assets, for a picture of the art.
exit_status load_assets(const request *asked, const gw_level *level, meshing *made);

void free_meshing(meshing *made);
