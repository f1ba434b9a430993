// A procedure's `where`: the places that it allows, as sites on the surface or as a zone of voxels.
#pragma once

#include "volume/blend.h"
#include "volume/settings.h"

extern const gw_setting gw_where_setting;

typedef enum gw_side {
    GW_ANY_SIDE,
    GW_FLOOR,
    GW_CEILING,
    GW_WALL,
    GW_INSIDE,
} gw_side;

typedef struct gw_where {
    bool names_ground;  // by a material, a surface or a slope; else only the height counts
    bool names_surface; // by a surface, other than the inside, or a slope
    int material;       // or GW_NONE
    gw_side side;
    gw_interval height;
    gw_interval rise; // of the unit normal
    int reach;
} gw_where;

gw_where gw_where_of(const gw_value *where);

// With floors in place of whatever surface it names.
gw_where gw_only_floors(gw_where where);

// Where the surface crosses an edge between two samples; or a voxel's centre; or a point in the
// air.
typedef struct gw_site {
    gw_vec3 at, normal;
    int16_t material; // or GW_EMPTY
    int8_t axis;      // of the edge
    int8_t outward;   // the way along it out of the solid, 1 or -1; 0 if there is no edge
} gw_site;

typedef GW_ARRAY(gw_site) gw_site_array;

// The allowed crossings, each only on the axis nearest to its normal, so that they lie about a
// voxel apart. With `vertical`, they are all those on the y axis. Of the volume's own sides, only
// the top counts.
gw_site_array gw_find_sites(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                            bool vertical);

// The solid voxel that a site lies on or in.
static inline gw_ijk gw_voxel_under(gw_site site)
{
    double at[] = {site.at.x, site.at.y, site.at.z};
    at[site.axis] = site.outward ? floor(at[site.axis] - 0.5) + (site.outward < 0) : at[site.axis];
    return (gw_ijk){(int)at[0], (int)at[1], (int)at[2]};
}

// The solid voxels of the allowed material and height.
uint32_t *gw_find_ground(gw_arena *arena, const gw_volume *volume, const gw_where *where);

// Restricts a blend to what is within reach of the ground that `where` names, and to its heights.
// Returns false if that leaves nothing.
bool gw_restrict_blend(gw_arena *arena, const gw_volume *volume, const gw_where *where,
                       gw_blend *blend);

// How far a height is within those that are allowed.
static inline double gw_depth_in_heights(const gw_where *where, double y)
{
    return gw_least(y - where->height.low, where->height.high - y);
}
