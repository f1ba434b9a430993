// Measures of a volume's mesh, for tests and benchmarks of simplifying.
#pragma once

#include "base/array.h"

#include <groundwork/mesh.h>

typedef struct surface_triangle {
    gw_vec3 corners[3];
    int material;
} surface_triangle;

typedef GW_ARRAY(surface_triangle) surface;

// The triangles of the chunks.
surface surface_of(gw_arena *arena, const gw_mesh *mesh);

double volume_within(surface triangles);

// How many edges lack exactly one twin, which runs the other way between the very same points.
int unpaired_edges(gw_arena *arena, surface triangles);

typedef struct deviation {
    double mean, worst; // of the distance to the other surface
    double recolored;   // the share of the area whose nearest triangle has another material
} deviation;

// From the middles of so many of one surface's triangles, weighted by their areas.
deviation deviation_of(gw_arena *arena, surface from, surface to, int samples);
