// Works a shape into the voxels. Procedures and edits all change a volume this way.
#pragma once

#include "volume/volume.h"

typedef enum gw_blend_mode {
    GW_BLEND_ADD,
    GW_BLEND_CARVE,
    GW_BLEND_PAINT,
} gw_blend_mode;

typedef struct gw_interval {
    double low, high;
} gw_interval;

// A shape, as each voxel's depth in it: about the distance to its surface, and negative outside.
typedef struct gw_depth_field {
    gw_ijk_box box; // beyond which all is out of GW_DENSITY_REACH
    // For `count` voxels along x, all in one chunk.
    void (*fill_row)(const void *shape, gw_ijk first, int count, float *depths);
    gw_interval (*bound)(const void *shape, gw_ijk_box box); // of the depths in a box; or NULL
    const void *shape;
} gw_depth_field;

// A set of voxels, as a bit for each. A word is a chunk's width along x, and then come y and z.
typedef const uint32_t *gw_zone;

static inline int gw_zone_size(const gw_volume *volume)
{
    return volume->chunks_along.x * volume->size.y * volume->size.z;
}

static inline int gw_zone_word(const gw_volume *volume, gw_ijk at)
{
    return (at.z * volume->size.y + at.y) * volume->chunks_along.x + at.x / GW_CHUNK_SIDE;
}

static inline gw_ijk gw_start_of_zone_word(const gw_volume *volume, int word)
{
    int row = word / volume->chunks_along.x;
    return (gw_ijk){word % volume->chunks_along.x * GW_CHUNK_SIDE, row % volume->size.y,
                    row / volume->size.y};
}

enum {
    GW_CHUNK_ROWS = GW_CHUNK_SIDE * GW_CHUNK_SIDE
};

typedef struct gw_blend {
    gw_depth_field field;
    gw_blend_mode mode;
    uint8_t material;
    double strength;    // how far each density moves towards the shape's, from 0 to 1
    gw_zone zone;       // the voxels that may change; NULL for all
    const bool *spared; // for each material, whether it stays as it is; or NULL
    // In place of `material`, for the voxels of a row that lie in the field's shape; or NULL.
    void (*fill_materials)(const void *shape, gw_ijk first, int count, uint8_t *materials);
} gw_blend;

// False only where the blend would leave the chunk as it is.
bool gw_blend_reaches(const gw_volume *volume, int id, const gw_blend *blend);

// Blends into a chunk that is open. Unless `changed` is NULL, sets its word for each row in the
// field's box to the voxels that changed, and returns how many did.
int gw_blend_voxels(gw_volume *volume, int id, const gw_blend *blend, uint32_t *changed);

// Blends each in turn, with the chunks in parallel.
void gw_blend_all(gw_arena *arena, gw_volume *volume, const gw_blend *blends, int count);

// The bounds of a true distance within a box, from its value at gw_middle_of_box.
gw_interval gw_bound_distance(double depth, gw_ijk_box box);

static inline gw_xyz gw_middle_of_box(gw_ijk_box box)
{
    return (gw_xyz){(box.min.x + box.max.x) / 2.0, (box.min.y + box.max.y) / 2.0,
                    (box.min.z + box.max.z) / 2.0};
}

// Flat triangles cut inside a round surface. This much more radius gives back the volume that is
// lost, for each of the directions in which the surface curves.
static inline double gw_allow_for_facets(double radius, int curved_directions)
{
    return radius + 0.094 * curved_directions / gw_most(radius, 1);
}
