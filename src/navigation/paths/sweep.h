// What a root can see, a polygon at a time.
#pragma once

#include "navigation/paths/pathfinder.h"

// What it finds lies in the pathfinder's space, until the next sweep begins.
typedef struct gw_sweep {
    gw_pathfinder *finder;
    gw_grid grid;
    int root;
    gw_vec2 eye, goal;

    bool sees_goal;
    int interval_count; // in `swept`: where it has got to
    int end_of_links;   // to the corners that it has grazed, after the links that are kept
    int polygon_count;  // that it has entered
    gw_bounds bounds;   // of those
} gw_sweep;

gw_sweep gw_begin_sweep(gw_pathfinder *finder, int root, gw_vec2 goal);

// Looks all round a polygon that holds the root.
void gw_sweep_polygon(gw_sweep *s, const gw_navmesh_polygon *polygon);

// Looks into the root's shadow: from a ray that grazes it, round to the wall on that side.
void gw_sweep_shadow(gw_sweep *s, gw_vec2 ray, bool turns_left);

// Looks through one of the root's intervals, until that splits or ends.
void gw_sweep_interval(gw_sweep *s, gw_edge_interval interval);

// From the corner, along the wall where the shadow on that side ends.
gw_vec2 gw_wall_of_corner(const gw_root *corner, bool on_left);
