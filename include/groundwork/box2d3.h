// Puts levels into a Box2D 3.1 world. Link groundwork_box2d3.
//
// None of these but gw_box2d3_pre_solve and gw_box2d3_source may be called while the world is
// stepping. Memory comes from malloc. The user data of bodies, shapes and joints is left to you.
#ifndef GROUNDWORK_BOX2D3_H
#define GROUNDWORK_BOX2D3_H

#include "mechanisms.h"

#include <box2d/box2d.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_box2d3_level gw_box2d3_level;

// Adds the level's bodies, shapes and joints. The level may be freed afterwards. `options` may be
// NULL. Colliders are made for Box2D's least distances at the level's own scale, so the options may
// not shrink it, and it must pass gw_fits_floats. Returns NULL and an error, with the world as it
// was, if it cannot. Your own shapes need `enableSensorEvents` to work the level's sensors.
GW_API gw_box2d3_level *gw_box2d3_add_level(b2WorldId world, const gw_level *level,
                                            const gw_physics_options *options, gw_error *error);

// Destroys all that was added, and `placed` itself, before the world goes. NULL is allowed.
GW_API void gw_box2d3_remove_level(gw_box2d3_level *placed);

// Replaces the shapes of the chunks that an edit of the options' terrain changed, and the bodies
// and joints that it broke. Give it each report before the next edit. Ground that was taken becomes
// a body, which is stored in `taken` unless that is NULL. Returns false and an error if memory ran
// out, or if the edit is too far away for floats; then shapes may be missing.
GW_API bool gw_box2d3_apply_edit(gw_box2d3_level *placed, const gw_edit_report *report,
                                 b2BodyId *taken, gw_error *error);

// Blasts the options' terrain and every body under a brush, which is in the world's units, and
// drops the ground that comes loose. The world is brought up to date, so the report is only for
// drawing; free it with gw_free. A body that is bitten stays the same body, and one with nothing
// left is destroyed. Returns NULL and an error if the edit fails, which changes nothing, or if
// gw_box2d3_apply_edit does.
GW_API gw_edit_report *gw_box2d3_blast(gw_box2d3_level *placed, gw_brush brush, gw_error *error);

// Tells the options' terrain where the bodies are, for the edits and the query of bodies.h. A blast
// does this by itself.
GW_API void gw_box2d3_track_bodies(const gw_box2d3_level *placed);

// Destroys one of the placed bodies, other than the terrain, with its joints.
GW_API void gw_box2d3_remove_body(gw_box2d3_level *placed, b2BodyId body);

// The body of that index in the level or the terrain; or a null id, if it is out of range or was
// removed.
GW_API b2BodyId gw_box2d3_body(const gw_box2d3_level *placed, int index);

// Where a point of the level, such as an entity's, lies in the world.
GW_API b2Vec2 gw_box2d3_point(const gw_box2d3_level *placed, gw_vec2 point);

// Where a point of the world lies in the level, such as the place of a blast.
GW_API gw_vec2 gw_box2d3_level_point(const gw_box2d3_level *placed, b2Vec2 point);

// The joint of that index in the level; or a null id, if it is out of range, broke, went with a
// body or holds nothing dynamic.
GW_API b2JointId gw_box2d3_joint(const gw_box2d3_level *placed, int index);

// Runs the level's paths, sensors and motors, and breaks the joints that are overloaded. Call it
// before each step of the engine, with that step's length. Its events, which have been carried out,
// last until the next call.
GW_API const gw_mechanism_events *gw_box2d3_step_mechanisms(gw_box2d3_level *placed,
                                                            double seconds);

// After a reload, place the new level, call this, and then remove the earlier one. All that was not
// redrawn keeps its pose and its speed, or stays removed; see gw_resume_mechanisms.
GW_API void gw_box2d3_resume(gw_box2d3_level *placed, const gw_box2d3_level *earlier);

// What was placed, and the state of its mechanisms, as for gw_set_motor. Both belong to `placed`.
GW_API const gw_physics *gw_box2d3_physics(const gw_box2d3_level *placed);
GW_API gw_mechanisms *gw_box2d3_mechanisms(const gw_box2d3_level *placed);

// Where a shape came from, until the next edit; or NULL if it is not one of this level's.
GW_API const gw_shape_source *gw_box2d3_source(const gw_box2d3_level *placed, b2ShapeId shape);

// Returns false for a contact that should pass through one of the level's one-way platforms. A
// world has only one such callback. Give this to b2World_SetPreSolveCallback with the placed level
// as its context, or call it from your own for each level.
GW_API bool gw_box2d3_pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *placed);

#ifdef __cplusplus
}
#endif

#endif
