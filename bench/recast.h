// Recast and Detour, as a peer.
#pragma once

#include <groundwork/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// The ground that nothing stands on. Each triangle is three points in a row.
typedef struct recast_floor {
    gw_bounds bounds;
    const gw_vec2 *points;
    int triangle_count;
} recast_floor;

typedef enum recast_regions {
    RECAST_MONOTONE,
    RECAST_WATERSHED
} recast_regions;

typedef struct recast_method {
    recast_regions regions;
    int tile_cells; // along a tile's side
} recast_method;

typedef struct recast_mesh recast_mesh;

// A cell is a quarter of the radius. Returns NULL if Recast fails.
recast_mesh *recast_build(const recast_floor *floor, double radius, recast_method method);
void recast_free(recast_mesh *mesh);
int recast_polygon_count(const recast_mesh *mesh);

// Finds the polygons under both ends, a corridor between them, and the straight path through that.
// Returns the number of its points, or 0 if it does not reach the goal.
int detour_find_path(recast_mesh *mesh, gw_vec2 from, gw_vec2 to);

// A point of the path that was found last.
gw_vec2 detour_point(const recast_mesh *mesh, int index);

#ifdef __cplusplus
}
#endif
