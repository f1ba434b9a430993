// Measures how much of a ray lies in rock. Static bodies count as rock that goes on without end
// along z, so a flat mesh has the shadows of a deep one. Lengths are in metres, and y is up.
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <groundwork/level.h>

// Rock is on its right.
typedef struct gw_rock_edge {
    gw_vec2 from, to;
} gw_rock_edge;

typedef GW_ARRAY(gw_rock_edge) gw_rock_edges;

// The outlines of the static bodies. Those on the canvas's sides and bottom are moved far outwards.
gw_rock_edges gw_outline_rock(gw_arena *arena, const gw_level *level);

// A uniform grid, stored column by column. The cells along its border are empty.
typedef struct gw_rock {
    gw_vec2 origin;
    double scale; // cells in a metre
    int columns, rows;
    gw_rock_edge *edges;  // cell by cell, cut to fit, and measured in cells from the origin
    int *first_edges;     // of each cell, and of one past the last
    int *centre_windings; // how many bodies hold each cell's centre
} gw_rock;

gw_rock gw_make_rock(gw_arena *arena, gw_rock_edges outlines);

// Where rays start.
typedef struct gw_ray_origin {
    gw_vec2 at;  // in cells
    int winding; // how many bodies hold it
} gw_ray_origin;

gw_ray_origin gw_locate_in_rock(const gw_rock *rock, gw_vec2 point);

// The share of the way that lies in rock, or `enough` if that is less. The ray stops there.
double gw_rock_along(const gw_rock *rock, gw_ray_origin from, gw_vec2 way, double enough);

enum {
    GW_FAN_LINES = 8,
    GW_FAN_RAYS = 2 * GW_FAN_LINES,
};

// Rays of one length, evenly spread round a point. Ray i + GW_FAN_LINES is opposite to ray i.
typedef struct gw_fan {
    float x[GW_FAN_LINES], y[GW_FAN_LINES]; // unit directions
    double reach;
} gw_fan;

gw_fan gw_make_fan(double reach);

// The share of each ray that lies in rock.
void gw_rock_around(const gw_rock *rock, gw_ray_origin from, const gw_fan *fan,
                    float shares[GW_FAN_RAYS]);
