// An island's own voxels, and what is made of them.
#pragma once

#include "volume/volume.h"

#include <groundwork/islands.h>

// Points on a grid are measured from its lowest corner. Its outermost voxels have no density.
typedef struct gw_island_grid {
    gw_ijk size;
    uint8_t *density, *material; // x runs fastest, then y
    gw_xyz center;               // of mass, in whole steps of 1 / GW_CENTER_STEPS
} gw_island_grid;

enum {
    GW_CENTER_STEPS = 1024,
    GW_ISLAND_MARGIN = GW_DENSITY_REACH + 1, // of a grid, round the solid voxels
};

static inline int gw_island_grid_count(const gw_island_grid *grid)
{
    return grid->size.x * grid->size.y * grid->size.z;
}

static inline int gw_island_grid_index(const gw_island_grid *grid, gw_ijk at)
{
    return (at.z * grid->size.y + at.y) * grid->size.x + at.x;
}

static inline int gw_island_grid_stride(const gw_island_grid *grid, int axis)
{
    return axis == 0 ? 1 : axis == 1 ? grid->size.x : grid->size.x * grid->size.y;
}

// An empty grid. Fails at that place if it is over the limit.
gw_island_grid gw_make_island_grid(gw_arena *arena, gw_ijk size, gw_place place);

// The grid as text, and back. Reading fails at that place unless the text is sound and suits the
// volume's materials and size.
const char *gw_write_island_grid(gw_arena *arena, const gw_island_grid *grid);
gw_island_grid gw_read_island_grid(gw_arena *arena, const char *text, const gw_volume *volume,
                                   gw_place place);

// How an island's mass is spread.
typedef struct gw_mass_spread {
    double density; // its mean
    gw_xyz center;  // as the grid's is to be
    double covariance[3][3];
} gw_mass_spread;

gw_mass_spread gw_spread_of_mass(const gw_island_grid *grid, const gw_material *const *materials);

// Sets the mass and inertia of an island that has its mesh.
void gw_weigh_island(gw_island *island, const gw_mass_spread *spread);

// These two are measured from the grid's centre.
const gw_volume_chunk *gw_mesh_island(gw_arena *arena, const gw_island_grid *grid,
                                      const gw_cube_case cases[256], bool smooth);
const gw_hull *const *gw_cover_with_hulls(gw_arena *arena, const gw_island_grid *grid, int *count);
