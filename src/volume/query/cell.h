// The triangles of one cell, cut on demand, and what every query asks of a triangle.
#pragma once

#include "volume/volume.h"

enum {
    GW_MOST_CELL_TRIANGLES = 5
};

typedef struct gw_cell_triangle {
    gw_xyz corners[3], normal;
    int material;
} gw_cell_triangle;

// The very triangles that marching cubes gives the cell. Returns how many.
int gw_cut_cell(const gw_volume *volume, gw_ijk cell,
                gw_cell_triangle triangles[GW_MOST_CELL_TRIANGLES]);

// How much of the way lies before the triangle's front, or infinity.
double gw_share_before_triangle(const gw_cell_triangle *face, gw_xyz from, gw_xyz way);

gw_xyz gw_nearest_on_triangle(const gw_cell_triangle *face, gw_xyz point);

// Whether the triangles enclose a point.
bool gw_is_in_ground(const gw_volume *volume, gw_xyz point);

// Narrows the shares of a way to those within `margin` of the volume. False if none are left.
bool gw_clip_to_volume(const gw_volume *volume, gw_xyz from, gw_xyz way, double margin,
                       double *entry, double *end);

static inline bool gw_is_finite3(gw_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// The cell that holds a coordinate, or the nearest that can have any surface.
static inline int gw_cell_along(double coordinate, int count)
{
    return (int)gw_clamp(floor(coordinate - 0.5), -1, count - 1);
}

static inline gw_ijk gw_cell_holding(const gw_volume *volume, gw_xyz point)
{
    return (gw_ijk){gw_cell_along(point.x, volume->size.x), gw_cell_along(point.y, volume->size.y),
                    gw_cell_along(point.z, volume->size.z)};
}
