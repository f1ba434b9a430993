// Light and sight: the outlines that cast shadows, and what can be seen from a point.
//
// The ground, static bodies, one-way ledges, lines and outlines all occlude, unless their material
// or their body is transparent. Sensors and moving bodies do not, unless gw_set_occluder says so.
//
// Any number of threads may read the occluders at once, but a change needs them alone.
#ifndef GROUNDWORK_SIGHT_H
#define GROUNDWORK_SIGHT_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_occluders gw_occluders;

typedef struct gw_occluder_options {
    size_t size; // set by gw_default_occluder_options
    // The names of the materials that let light through, besides those whose property `transparent`
    // is true. A name need not be in use yet.
    const char *const *transparent;
    int transparent_count;
    const gw_host *host; // NULL for the system's. Its services must outlive the occluders
} gw_occluder_options;

GW_API void gw_init_occluder_options(gw_occluder_options *options, size_t size);

static inline gw_occluder_options gw_default_occluder_options(void)
{
    gw_occluder_options options;
    gw_init_occluder_options(&options, sizeof options);
    return options;
}

// The level and the options may be freed afterwards. `options` may be NULL. Returns occluders to be
// freed with gw_free, or NULL and an error.
GW_API gw_occluders *gw_make_occluders(const gw_level *level, const gw_occluder_options *options,
                                       gw_error *error);

// The same for a terrain as it is now. The next three calls read the terrain again, so it must
// still be there; the others do not.
GW_API gw_occluders *gw_make_terrain_occluders(const gw_terrain *terrain,
                                               const gw_occluder_options *options, gw_error *error);

// Follows an edit of the terrain, or a rollback: pass each report before the next edit. Only what
// it touched is rebuilt, and the result is exactly that of building afresh. A NULL report rebuilds
// everything. If this fails it returns false and an error; the occluders are then safe to use but
// may be out of date, and the next change makes up for it.
GW_API bool gw_update_occluders(gw_occluders *occluders, const gw_edit_report *report,
                                gw_error *error);

// Says whether the body of that index, where it was drawn, occludes. This shuts or opens a door. It
// fails as an update does.
GW_API bool gw_set_occluder(gw_occluders *occluders, int body, bool occludes, gw_error *error);

// The outlines for a renderer of shadows. They have no seams between chunks, bodies or materials.
// Closed ones surround solid, and wind as a region's rings do. Open ones are lines, which occlude
// from both sides. With `within`, they are true there, and are cut off somewhere outside it.
// Returns polylines to be freed with gw_free, or NULL and an error.
GW_API gw_polylines *gw_copy_occluder_outlines(const gw_occluders *occluders,
                                               const gw_bounds *within, gw_error *error);

// Whether nothing occludes the segment. A point on a surface sees and is seen from the open side,
// and one that is inside an occluder, or not finite, neither. This allocates nothing.
GW_API bool gw_line_of_sight(const gw_occluders *occluders, gw_vec2 from, gw_vec2 to);

// The scratch space of visibility polygons. Give each thread its own. It sees changes without being
// told, and allocates only when it has more edges in view than it has room for.
typedef struct gw_viewer gw_viewer;

// It must not be asked anything once the occluders have been freed. Free it with gw_free.
GW_API gw_viewer *gw_make_viewer(const gw_occluders *occluders, gw_error *error);

typedef enum gw_visibility_status {
    GW_VISIBILITY_FOUND,
    GW_VISIBILITY_EYE_BLOCKED,  // the eye is inside an occluder
    GW_VISIBILITY_BAD_ARGUMENT, // the eye or the range is not within 2^32, or the range not above 0
    GW_VISIBILITY_OUT_OF_MEMORY, // the viewer had to grow, and the allocator refused
} gw_visibility_status;

// A visibility polygon, or why there is none. It belongs to its viewer, and lasts until that finds
// the next. It may gain members at its end.
typedef struct gw_visibility {
    gw_visibility_status status;
    gw_vec2 eye;           // as given, or a hundredth of a pixel off the surface that it was on
    const gw_vec2 *points; // round the eye, turning from +x towards +y: draw a fan of triangles
    int point_count;       // 0 unless it is found
} gw_visibility;

// All that can be seen from the eye within the range, in pixels. The circle of the range is a
// polygon of 64 sides. Never NULL.
GW_API const gw_visibility *gw_find_visibility(gw_viewer *viewer, gw_vec2 eye, double range);

#ifdef __cplusplus
}
#endif

#endif
