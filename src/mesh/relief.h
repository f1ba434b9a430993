// The front of a body as a map with contour lines: the outline, and insets of it at rising heights.
// Any triangles that respect those lines make a height field, so a bevel cannot fold over. Where a
// part is too narrow for the inner contours, its ridge is lower.
#pragma once

#include "geometry/bvh.h"
#include "geometry/overlay/winding_sum.h"

enum {
    GW_MOST_BANDS = 3
};

// A quarter of an ellipse, in grid steps, drawn as `bands` straight parts. With none it is flat.
typedef struct gw_bevel {
    double width, height;
    int bands;
} gw_bevel;

// Which way a surface faces, in level space: `out` along the plane, and `up` towards the viewer. It
// need not be of unit length.
typedef struct gw_facing {
    gw_vec2 out;
    double up;
} gw_facing;

typedef struct gw_relief {
    gw_arena *arena;
    gw_bevel bevel;
    const gw_arrangement *graph;
    int first_segment; // the point of the weighted rings at which the contours begin
    GW_ARRAY(struct gw_contour_segment) segments;
    GW_ARRAY(struct gw_spoke) spokes;
    int *first_spoke; // for each vertex of the graph
    gw_bvh tree;      // of the segments; made when it is first needed
} gw_relief;

// Adds the contours to weighted rings that end with the area's own rings, in order. Their weights
// add up to the band: 0 along the outline, and `bevel.bands` on the flat top.
gw_relief gw_draw_relief(gw_weighted_rings *weighted, const gw_area *area, gw_bevel bevel);

// Takes note of the arrangement of those rings, whose vertices the rest of the functions ask
// about.
void gw_survey_relief(gw_relief *relief, const gw_arrangement *graph);

// How far below the flat top a vertex of that band lies, in grid steps.
double gw_relief_drop(gw_relief *relief, int vertex, int band);

// How the front faces at a vertex of that band, just beside it in the direction `towards`.
gw_facing gw_relief_facing(gw_relief *relief, int vertex, int band, gw_vec2 towards);

// The same for the wall under the outline; zero if the vertex is not on that.
gw_vec2 gw_wall_facing(const gw_relief *relief, int vertex, gw_vec2 towards);
