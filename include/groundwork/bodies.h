// Bodies that break. A terrain also keeps a copy of its level's other bodies and of the joints
// between them. These calls carve them, cut them apart and cast rays at them, wherever they are.
//
// Bodies and joints keep their indices in the level. New parts and fallen ground get the next ones,
// and a body that has gone leaves its index empty. Sensors never break.
#ifndef GROUNDWORK_BODIES_H
#define GROUNDWORK_BODIES_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

// In place of a body's index: none of them, or all but the terrain.
#define GW_NO_BODY (-1)
#define GW_EVERY_BODY (-2)

#define GW_MOST_SHARDS 256

// Where a body's `origin` is, and how far the body has turned about it since it was drawn.
typedef struct gw_pose {
    gw_vec2 position;
    double angle;
} gw_pose;

// A body as edits have left it. It never changes: an edit replaces it. It may gain members at its
// end.
typedef struct gw_terrain_body {
    int index;
    int source; // the index of the level's body that it is, or is a part of; 0 for fallen ground
    // In level space, where it was drawn. A part has its source's name and properties, and an id of
    // its own. An index keeps its `origin`, so after a carve that is no longer the centre of mass.
    const gw_body *body;
    const gw_art_mesh *const *art; // what is left of the meshes and images that paint it
    int art_count;
} gw_terrain_body;

// A body that was replaced, made or removed. An edit's report lists them.
typedef struct gw_body_change {
    int index;
    // The body that it was part of, whose motion it carries on: its own index if it only has a new
    // shape. GW_NO_BODY if it has gone, or starts at rest as fallen ground does.
    int parent;
    const gw_terrain_body *went; // NULL if the index was empty. It lasts as long as the report
    const gw_terrain_body *came; // NULL if it is empty now. It lasts until an edit replaces it
} gw_body_change;

// Every body's index is below this count.
GW_API int gw_terrain_body_count(const gw_terrain *terrain);

// The body of that index; or NULL if it has gone, and for 0, which is the terrain itself. It lasts
// until an edit replaces it.
GW_API const gw_terrain_body *gw_get_terrain_body(const gw_terrain *terrain, int index);

// The body that now holds one end of a joint: 0 for its `a`, and 1 for its `b`. GW_NO_BODY if an
// edit has made the joint let go.
GW_API int gw_joint_body(const gw_terrain *terrain, int joint, int end);

// Says where a body is, in level space; until then it is where it was drawn. With NULL, or a pose
// that is not finite, it is out of the world, and edits and queries pass it by. An index that is
// out of range is ignored. Like an edit, this needs the terrain alone.
GW_API void gw_set_body_pose(gw_terrain *terrain, int index, const gw_pose *pose);

// Returns false if there is no such body, or it is out of the world.
GW_API bool gw_get_body_pose(const gw_terrain *terrain, int index, gw_pose *pose);

// These are edits: each returns a report to be freed with gw_free, or NULL and an error with all as
// it was. Their points are in level space, and meet the bodies at their poses.
//
// When a moving body is cut apart, its largest part keeps the index. Specks go, and what is
// indestructible is neither removed nor cut. A joint stays with the part that holds its anchor, and
// lets go when the solid at an anchor is removed.

// Carves the ground and every body under the brush. Ground that comes loose becomes a dynamic body,
// so the report's `loose` is empty.
GW_API gw_edit_report *gw_blast(gw_terrain *terrain, gw_brush brush, gw_error *error);

// Carves one body, or GW_EVERY_BODY, and leaves the ground alone. A static body stays one body.
GW_API gw_edit_report *gw_carve_body(gw_terrain *terrain, int index, gw_brush brush,
                                     gw_error *error);

// Cuts one body, or GW_EVERY_BODY, wherever the segment passes right through its solid. The cut has
// no width. What is cut off a static body is dynamic.
GW_API gw_edit_report *gw_slice_body(gw_terrain *terrain, int index, gw_vec2 from, gw_vec2 to,
                                     gw_error *error);

// Breaks a body's solid into about `count` dynamic shards, from 2 to GW_MOST_SHARDS, which are
// smallest near the impact. The same seed gives the same shards. Those that touch something
// indestructible stay on it.
GW_API gw_edit_report *gw_shatter_body(gw_terrain *terrain, int index, gw_vec2 impact, int count,
                                       uint32_t seed, gw_error *error);

// As gw_sweep_circle, but it also sees the bodies at their poses, other than sensors and the one
// that is `ignored`, if any. A radius of 0 casts a ray, and the same point twice tests for overlap.
// Returns the index of the body that was hit, 0 for the terrain, or GW_NO_BODY.
GW_API int gw_sweep_with_bodies(const gw_terrain *terrain, gw_vec2 from, gw_vec2 to, double radius,
                                int ignored, gw_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
