// Top-down navigation: where the centre of a round agent can be, as convex polygons.
//
// That free space is the level's bounds less its obstacles, shrunk by the agent's radius. Obstacles
// are the ground, static bodies, lines, outlines and one-way ledges, and any body whose property
// `avoid` is true. Other sensors and moving bodies are not, unless gw_set_obstacle says so.
//
// Any number of threads may read a navigation at once, but a change needs it alone.
#ifndef GROUNDWORK_NAVIGATION_H
#define GROUNDWORK_NAVIGATION_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_navigation gw_navigation;

// Lengths are in pixels. A negative one stands for its default. That of a tile is 8 metres, or on a
// terrain that is only pixels 128 of them; but at least 8 radii.
typedef struct gw_navigation_options {
    size_t size;         // set by gw_default_navigation_options
    double tolerance;    // how far the polygons stray from the free space; the level's or terrain's
    double tile_size;    // of the squares that are rebuilt, rounded up to a power of two
    const gw_host *host; // NULL for the system's. Its services must outlive the navigation
} gw_navigation_options;

GW_API void gw_init_navigation_options(gw_navigation_options *options, size_t size);

static inline gw_navigation_options gw_default_navigation_options(void)
{
    gw_navigation_options options;
    gw_init_navigation_options(&options, sizeof options);
    return options;
}

// Convex, and of positive area. A point may be in line with those beside it. Neighbours share a
// whole edge, with the same two ends.
typedef struct gw_navigation_polygon {
    const gw_vec2 *points;
    const int *neighbors; // for the edge that leaves each point, the polygon beyond it; or -1
    int count;
} gw_navigation_polygon;

// Polygons that do not overlap, as plain data. It may gain members at its end.
typedef struct gw_navigation_mesh {
    double radius;
    const gw_navigation_polygon *polygons;
    int polygon_count;
} gw_navigation_mesh;

// The free space of an agent whose radius, in pixels, is above 0. The level may be freed
// afterwards. `options` may be NULL. Returns a navigation to be freed with gw_free, or NULL and an
// error.
GW_API gw_navigation *gw_make_navigation(const gw_level *level, double radius,
                                         const gw_navigation_options *options, gw_error *error);

// The same for a terrain as it is now. The next two calls read the terrain again, so it must still
// be there; queries do not.
GW_API gw_navigation *gw_make_terrain_navigation(const gw_terrain *terrain, double radius,
                                                 const gw_navigation_options *options,
                                                 gw_error *error);

// Follows an edit of the terrain, or a rollback: pass each report before the next edit. Only the
// tiles that it touched are rebuilt, and the result is exactly that of building afresh. With a NULL
// report every tile is checked, which makes up for any that were missed. If this fails it returns
// false and an error, and the polygons are as they were until the next update.
GW_API bool gw_update_navigation(gw_navigation *navigation, const gw_edit_report *report,
                                 gw_error *error);

// Says whether one of the level's bodies, where it was drawn, is an obstacle. This shuts or opens a
// door, and keeps agents off a sensor's ground or lets them on. It fails as an update does.
GW_API bool gw_set_obstacle(gw_navigation *navigation, int body, bool blocks, gw_error *error);

// A copy of the polygons of the tiles that meet `within`, or of all if that is NULL. Returns a mesh
// to be freed with gw_free, or NULL and an error.
GW_API gw_navigation_mesh *gw_copy_navigation_mesh(const gw_navigation *navigation,
                                                   const gw_bounds *within, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
