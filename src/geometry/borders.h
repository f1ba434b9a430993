// An area's outlines as a topological map. A border is a polyline between the same two materials,
// from one junction to the next; TopoJSON calls it an arc. Each is stored once though two faces may
// share it, so simplifying it cannot open a gap between them.
#pragma once

#include "geometry/area.h"

// A ring's way along a border.
typedef struct gw_border_use {
    int border;
    bool reversed;
    int across;
} gw_border_use;

typedef struct gw_borders {
    gw_point_array points;
    gw_span_array lines;    // of points, with both ends
    GW_ARRAY(bool) is_loop; // for each line: it meets no junction, and ends where it starts
    GW_ARRAY(gw_border_use) uses;
    gw_span_array rings; // of uses, for each of the area's rings
    gw_face_array faces;
} gw_borders;

gw_borders gw_find_borders(gw_arena *arena, const gw_area *area);

// The area again, after the points and lines of its borders have been replaced. They must keep
// their junctions, and neither cross nor change places.
gw_area gw_area_along_borders(gw_arena *arena, const gw_borders *borders);
