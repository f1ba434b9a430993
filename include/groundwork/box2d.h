// Puts levels into a Box2D 2.4.1 or 2.4.2 world. This header is C++. Link groundwork_box2d.
//
// None of these but gw_box2d_pre_solve may be called while the world is stepping. Memory comes from
// operator new, and so running out of it throws.
#ifndef GROUNDWORK_BOX2D_H
#define GROUNDWORK_BOX2D_H

#include "mechanisms.h"

#include <box2d/box2d.h>

// That macro came with 2.4.1, as did the distance joint's limits.
#if !defined(B2_API) || !defined(B2_WORLD_H)
#error "This adapter needs Box2D 2.4.1 or 2.4.2. For Box2D 3, include groundwork/box2d3.h"
#endif

struct gw_box2d_level;

// Adds the level's bodies, fixtures and joints. The level may be freed afterwards. `options` may be
// NULL. Colliders are made for Box2D's least distances at the level's own scale, so the options may
// not shrink it, and it must pass gw_fits_floats. Returns NULL and an error, with the world as it
// was, if it cannot.
GW_API gw_box2d_level *gw_box2d_add_level(b2World *world, const gw_level *level,
                                          const gw_physics_options *options, gw_error *error);

// Destroys all that was added, and `placed` itself. NULL is allowed.
GW_API void gw_box2d_remove_level(gw_box2d_level *placed);

// Replaces the fixtures of the chunks that an edit of the options' terrain changed, and the bodies
// and joints that it broke. Give it each report before the next edit. Returns the body of the
// ground that was taken, or NULL. What is too far away for floats is left out.
GW_API b2Body *gw_box2d_apply_edit(gw_box2d_level *placed, const gw_edit_report *report);

// Blasts the options' terrain and every body under a brush, which is in the world's units, and
// drops the ground that comes loose. The world is brought up to date, so the report is only for
// drawing; free it with gw_free. A body that is bitten stays the same b2Body, and one with nothing
// left is destroyed. Returns NULL and an error if the edit fails, which changes nothing.
GW_API gw_edit_report *gw_box2d_blast(gw_box2d_level *placed, gw_brush brush, gw_error *error);

// Tells the options' terrain where the bodies are, for the edits and the query of bodies.h. A blast
// does this by itself.
GW_API void gw_box2d_track_bodies(const gw_box2d_level *placed);

// Destroys one of the placed bodies, other than the terrain, with its joints.
GW_API void gw_box2d_remove_body(gw_box2d_level *placed, b2Body *body);

// The body of that index in the level or the terrain; or NULL, if it is out of range or was
// removed.
GW_API b2Body *gw_box2d_body(const gw_box2d_level *placed, int index);

// Where a point of the level, such as an entity's, lies in the world.
GW_API b2Vec2 gw_box2d_point(const gw_box2d_level *placed, gw_vec2 point);

// Where a point of the world lies in the level, such as the place of a blast.
GW_API gw_vec2 gw_box2d_level_point(const gw_box2d_level *placed, b2Vec2 point);

// The joint of that index in the level; or NULL, if it is out of range, broke or went with a body.
GW_API b2Joint *gw_box2d_joint(const gw_box2d_level *placed, int index);

// Runs the level's paths, sensors and motors, and breaks the joints that are overloaded. Call it
// before each step of the engine, with that step's length. Its events, which have been carried out,
// last until the next call.
GW_API const gw_mechanism_events *gw_box2d_step_mechanisms(gw_box2d_level *placed, double seconds);

// After a reload, place the new level, call this, and then remove the earlier one. All that was not
// redrawn keeps its pose and its speed, or stays removed; see gw_resume_mechanisms.
GW_API void gw_box2d_resume(gw_box2d_level *placed, const gw_box2d_level *earlier);

// What was placed, and the state of its mechanisms, as for gw_set_motor. Both belong to `placed`.
GW_API const gw_physics *gw_box2d_physics(const gw_box2d_level *placed);
GW_API gw_mechanisms *gw_box2d_mechanisms(const gw_box2d_level *placed);

// Where a fixture came from; or NULL if it is not one of this level's. The user data of its
// fixtures is the adapter's.
GW_API const gw_shape_source *gw_box2d_source(const gw_box2d_level *placed, b2Fixture *fixture);

// Lets things through the level's one-way platforms, and through a live terrain that they are
// joined to. A world has only one contact listener, which is the game's, so call this from its
// PreSolve.
GW_API void gw_box2d_pre_solve(const gw_box2d_level *placed, b2Contact *contact,
                               const b2Manifold *old_manifold);

#endif
