// Islands: parts of a volume that are cut loose, taken out to fall, and stamped back where they
// land.
//
// Solid voxels are connected where they share a face. Of the parts into which a carve splits
// connected ground, those stay that reach the volume's bottom or top, or hold something
// indestructible; if none does, the largest. The others are islands. So what floats by design stays
// afloat. Water holds nothing up.
#ifndef GROUNDWORK_ISLANDS_H
#define GROUNDWORK_ISLANDS_H

#include "volume.h"

#ifdef __cplusplus
extern "C" {
#endif

// A rotation, as a quaternion. {0, 0, 0, 1} is none.
typedef struct gw_quat {
    float x, y, z, w;
} gw_quat;

// An island that a carve reports. It is still in the volume until it is taken. Take it before the
// next fill or stamp, which could join it to other ground.
typedef struct gw_loose_island {
    gw_vec3 inside; // a point within it, for gw_take_island
    gw_box bounds;  // of its voxels
    int voxel_count;
} gw_loose_island;

// A convex polyhedron with a volume, and at most 48 points.
typedef struct gw_hull {
    const gw_vec3 *points;
    int point_count;
    const uint32_t *indices; // three for each triangle, anticlockwise seen from outside
    int triangle_count;
} gw_hull;

// An island that has been taken: all that a rigid body needs. Its mesh and hulls are measured from
// its centre of mass, along the volume's axes. So a body at `center`, unrotated, lies where it lay.
typedef struct gw_island {
    gw_vec3 center;
    int voxel_count;
    // In kg, with each material's density as kg per cubic metre. A crumb counts as 1/8 of one.
    double mass;
    // The inertia tensor about the centre, in kg m^2: its diagonal, and its entries yz, zx and xy.
    gw_vec3 inertia, inertia_products;
    // The same for engines that take it as three moments, about axes that this rotation gives.
    gw_vec3 principal_inertia;
    gw_quat principal_rotation;
    const gw_volume_chunk *mesh; // closed, and faceted or smooth as the volume is. Its id is -1
    const gw_hull *const *hulls; // from 1 to 16, which together hold all of it
    int hull_count;
    const char *voxels; // as ASCII text, for gw_stamp_volume. It may be copied, stored and sent
} gw_island;

// Removes all that is connected to the voxel that holds a point, be it loose or not, indestructible
// or not. The report has it as `island`, which lasts as long as the report does and does not need
// the volume. If that voxel is empty, so is the report. The cost follows the island's bounds.
GW_API gw_volume_report *gw_take_island(gw_volume *volume, gw_vec3 point, gw_error *error);

// Adds an island's `voxels`, rotated, with its centre of mass at `position`. Ground that is there
// keeps its material, and what lies outside the volume is lost. The rotation may have any length
// but 0. An island joins the ground only where they share a face, so sink it in a little.
GW_API gw_volume_report *gw_stamp_volume(gw_volume *volume, const char *voxels, gw_vec3 position,
                                         gw_quat rotation, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
