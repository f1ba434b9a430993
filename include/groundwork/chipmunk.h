// Puts levels into a Chipmunk2D 7 space. Link groundwork_chipmunk.
//
// None of these may be called while the space is stepping. Memory comes from malloc, as Chipmunk's
// own does.
#ifndef GROUNDWORK_CHIPMUNK_H
#define GROUNDWORK_CHIPMUNK_H

#include "mechanisms.h"

#include <chipmunk/chipmunk.h>

#ifdef __cplusplus
extern "C" {
#endif

// The collision type of every shape that is placed. Leave it, the shape's user data and this type's
// wildcard handler as they are. That handler lets things through one-way platforms, and mixes
// materials as Box2D does: the geometric mean of two frictions, and the greater restitution. Your
// handler for a pair with this type should call cpArbiterCallWildcardPreSolveA and B.
#define GW_CHIPMUNK_TYPE ((cpCollisionType)0x67774370)

typedef struct gw_chipmunk_level gw_chipmunk_level;

// cpSpaceNew, without the banner that some builds of Chipmunk print. For that moment, standard
// output is closed to all threads.
GW_API cpSpace *gw_chipmunk_new_space(void);

// Adds the level's bodies, shapes and joints. The level may be freed afterwards. `options` may be
// NULL. Returns NULL and an error, with the space as it was, if it cannot.
GW_API gw_chipmunk_level *gw_chipmunk_add_level(cpSpace *space, const gw_level *level,
                                                const gw_physics_options *options, gw_error *error);

// Removes and frees all that was added, and `placed` itself. Remove your own shapes and joints
// from its bodies first. NULL is allowed.
GW_API void gw_chipmunk_remove_level(gw_chipmunk_level *placed);

// Replaces the shapes of the chunks that an edit of the options' terrain changed, and the bodies
// and joints that it broke. Give it each report before the next edit. Ground that was taken becomes
// a body, which is stored in `taken` unless that is NULL. Returns false and an error if memory ran
// out; then shapes may be missing.
GW_API bool gw_chipmunk_apply_edit(gw_chipmunk_level *placed, const gw_edit_report *report,
                                   cpBody **taken, gw_error *error);

// Blasts the options' terrain and every body under a brush, which is in the world's units, and
// drops the ground that comes loose. The space is brought up to date, so the report is only for
// drawing; free it with gw_free. A body that is bitten stays the same cpBody, and one with nothing
// left is freed, after your own shapes and joints on it are taken out of the space. Returns NULL
// and an error if the edit fails, which changes nothing, or if gw_chipmunk_apply_edit does.
GW_API gw_edit_report *gw_chipmunk_blast(gw_chipmunk_level *placed, gw_brush brush,
                                         gw_error *error);

// Tells the options' terrain where the bodies are, for the edits and the query of bodies.h. A blast
// does this by itself.
GW_API void gw_chipmunk_track_bodies(const gw_chipmunk_level *placed);

// Removes and frees one of the placed bodies, other than the terrain, with its joints.
GW_API void gw_chipmunk_remove_body(gw_chipmunk_level *placed, cpBody *body);

// The body of that index in the level or the terrain; or NULL, if it is out of range or was
// removed.
GW_API cpBody *gw_chipmunk_body(const gw_chipmunk_level *placed, int index);

// Where a point of the level, such as an entity's, lies in the world.
GW_API cpVect gw_chipmunk_point(const gw_chipmunk_level *placed, gw_vec2 point);

// Where a point of the world lies in the level, such as the place of a blast.
GW_API gw_vec2 gw_chipmunk_level_point(const gw_chipmunk_level *placed, cpVect point);

// The joint of that index in the level; or NULL, if it is out of range, broke, went with a body or
// holds nothing dynamic. Of a joint's several constraints, it is the motor if there is one, and
// else the one that holds the anchors.
GW_API cpConstraint *gw_chipmunk_joint(const gw_chipmunk_level *placed, int index);

// Runs the level's paths, sensors and motors, and breaks the joints that are overloaded. Call it
// before each step of the engine, with that step's length. Its events, which have been carried out,
// last until the next call.
GW_API const gw_mechanism_events *gw_chipmunk_step_mechanisms(gw_chipmunk_level *placed,
                                                              double seconds);

// After a reload, place the new level, call this, and then remove the earlier one. All that was not
// redrawn keeps its pose and its speed, or stays removed; see gw_resume_mechanisms.
GW_API void gw_chipmunk_resume(gw_chipmunk_level *placed, const gw_chipmunk_level *earlier);

// What was placed, and the state of its mechanisms, as for gw_set_motor. Both belong to `placed`.
GW_API const gw_physics *gw_chipmunk_physics(const gw_chipmunk_level *placed);
GW_API gw_mechanisms *gw_chipmunk_mechanisms(const gw_chipmunk_level *placed);

// Where a shape came from, for as long as the shape lasts; or NULL if it is not one of ours.
GW_API const gw_shape_source *gw_chipmunk_source(const cpShape *shape);

#ifdef __cplusplus
}
#endif

#endif
