// Questions for a terrain: what is here, what is in the way, and which way the ground faces.
//
// They work alike on outlines and on pixels. They allocate nothing, and may run on any number of
// threads at once, but not during an edit. They see the terrain's solid, its lines and outlines
// (from both sides), and never a seam between materials or a border between chunks. The two casts
// also see the tops of static one-way platforms, from above. To see other bodies, use bodies.h.
//
// An argument that is not finite gives no hit; so does a negative radius, and a radius or a
// starting point beyond 2^32. `hit` may be NULL, and is written only when the answer is true.
#ifndef GROUNDWORK_QUERY_H
#define GROUNDWORK_QUERY_H

#include "terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_hit {
    gw_vec2 point;   // on the surface
    gw_vec2 normal;  // of length 1, out of the solid. On pixels: of the slope, not of its steps
    gw_vec2 center;  // where the circle, or the ray's tip, touches `point` from outside
    double depth;    // how far the circle reaches past `point`; 0 where a cast runs into it
    double fraction; // of a cast: how much of the way was free, from 0 to 1
    int material;
} gw_hit;

// The material of the solid at a point, or GW_EMPTY. Lines have no inside.
GW_API int gw_material_at(const gw_terrain *terrain, gw_vec2 point);

// The nearest surface within `reach` of a point, which may lie on either side of it. `depth` is the
// distance to it: positive inside the solid, and negative outside.
GW_API bool gw_surface_near(const gw_terrain *terrain, gw_vec2 point, double reach, gw_hit *hit);

// Whether a circle reaches into the terrain, and its deepest contact. If its centre is inside the
// solid, that is the nearest way out, and the depth is more than the radius.
GW_API bool gw_overlap_circle(const gw_terrain *terrain, gw_vec2 center, double radius,
                              gw_hit *hit);

// The first surface that a moving circle runs into, however fast it goes and however thin that is.
// The normal opposes the motion. A circle that merely touches at `from` is free to slide or leave,
// so a cast may start at the `center` of the last. One that overlaps at `from` gives that overlap,
// with a fraction of 0.
GW_API bool gw_sweep_circle(const gw_terrain *terrain, gw_vec2 from, gw_vec2 to, double radius,
                            gw_hit *hit);

// The same for a point. It does not slip between pixels that touch only at their corners.
GW_API bool gw_cast_ray(const gw_terrain *terrain, gw_vec2 from, gw_vec2 to, gw_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
