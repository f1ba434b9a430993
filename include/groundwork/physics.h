// A level as a physics engine needs it: bodies with their masses, shapes in their bodies' frames,
// and joints with their anchors, limits and spring constants, as plain read-only data.
//
// The adapters only translate this, so it is also where to start for an engine that has none. All
// is in the world's units and sense: its lengths, kilograms, seconds, and radians from its +x
// towards its +y. Structs that are reached through arrays of pointers may gain members at their
// end.
#ifndef GROUNDWORK_PHYSICS_H
#define GROUNDWORK_PHYSICS_H

#include "bodies.h"

#ifdef __cplusplus
extern "C" {
#endif

// A level is scaled and mirrored about its origin, then turned, and then moved.
typedef struct gw_physics_options {
    size_t size;            // set by gw_default_physics_options
    gw_vec2 position;       // where in the world the level's origin goes
    double angle;           // from the world's +x towards its +y
    double scale;           // 1
    double units_per_meter; // the world's; 1
    bool y_down;            // the world's y points down, as a level's does; else it points up
    bool mirror;            // left for right
    bool pieces;            // static ground is pieces, which have an inside, and not chains
    // If this is not NULL, its chunks stand in for the level's first body, so that edits can be
    // applied. It must outlive the placed level.
    const gw_terrain *terrain;
    const gw_host *host; // NULL for the system's. Its services must outlive what is made
} gw_physics_options;

GW_API void gw_init_physics_options(gw_physics_options *options, size_t size);

static inline gw_physics_options gw_default_physics_options(void)
{
    gw_physics_options options;
    gw_init_physics_options(&options, sizeof options);
    return options;
}

// In place of a body's index: ground that gw_take_ground took.
#define GW_TAKEN_GROUND (-1)

// Where one of an engine's shapes came from. It may gain members at its end.
typedef struct gw_shape_source {
    const void *placed; // what placing the level returned
    int body;           // its index in the level or, after a blast, the terrain; or GW_TAKEN_GROUND
    int material;       // its index in the level, or in the terrain
    bool one_way;
} gw_shape_source;

typedef enum gw_physics_shape_type {
    GW_PHYSICS_CIRCLE,  // its one point is the centre
    GW_PHYSICS_POLYGON, // convex, of positive area, with 3 to 8 points
    GW_PHYSICS_CHAIN,   // 2 or more points; a loop repeats its first. Never on a dynamic body
} gw_physics_shape_type;

// A collider of one material, in its body's frame.
typedef struct gw_physics_shape {
    gw_physics_shape_type type;
    const gw_vec2 *points;
    int count;
    int material; // its index in the level, or in the terrain
    double friction, restitution;
    double density; // per square unit of the world
    double radius;  // of a circle

    // A chain's ghost points, which come before its first point and after its last. At a free end
    // the ghost doubles back to the end's neighbour, so that Box2D lets nothing through the tip.
    gw_vec2 before, after;
    bool has_before, has_after; // whether the surface goes on to the ghost
    bool two_sided; // otherwise a link (dx, dy) blocks what comes from the side of (dy, -dx)
} gw_physics_shape;

typedef struct gw_physics_body {
    int index; // in the level, or GW_TAKEN_GROUND. A chunk's is 0, as the terrain's is
    int chunk; // a chunk's id; otherwise -1
    gw_body_type type;
    bool sensor, one_way, bullet, fixed_rotation;
    bool too_far; // 32-bit floats cannot hold it: see gw_fits_floats
    int group;
    uint64_t category, mask;
    // The point of the level at which its frame starts. That is the level body's `origin`, except
    // for static ground that the options bring over 1 km nearer to the world's origin: its frame
    // moves to its middle.
    gw_vec2 origin;
    gw_vec2 position; // of that point, in the world
    double angle;
    double mass;    // 0 unless it is dynamic; then 1 if its shapes weigh nothing
    double inertia; // about its centre of mass, even with `fixed_rotation`
    gw_vec2 center; // of mass, in its frame
    const gw_physics_shape *const *shapes;
    int shape_count;

    int source; // as in gw_terrain_body; 0 for taken ground
    bool gone;  // an edit has removed it: destroy the body of this index, and make none
    // If this is its own index, keep the engine's body and give it these shapes and this mass.
    // Otherwise make a new one. Either way its centre of mass gets the velocity that this parent
    // has at that point, and its spin. With GW_NO_BODY it starts at rest.
    int parent;
} gw_physics_body;

// Angles, travel and speeds are those of `mover` against `base`, which Box2D calls B and A. Both
// bodies start at the same angle, and a joint starts with no travel and no turn.
//
// A rod, a rope and a spring differ only in their numbers: each keeps its anchors between `min` and
// `max` apart, and a spring, if there is one, draws them towards `length`.
typedef struct gw_physics_joint {
    int index; // in the level
    gw_joint_type type;
    int base, mover;           // bodies' indices. The mover is dynamic, unless neither is
    gw_vec2 on_base, on_mover; // the anchors, each in its body's frame
    gw_vec2 axis;              // of a slider or a wheel: a unit vector in the base's frame
    double length;             // of a rod, rope or spring
    bool collide;              // the two bodies still collide with each other
    bool has_limits, has_motor;
    double min, max; // a hinge's angle, or a slider's or wheel's travel. Very wide unless given

    // The spring, or all 0 if there is none. It turns a hinge or a weld back to its start, and
    // moves a wheel back along its axis. Use the pair of numbers that the engine takes.
    double stiffness, damping;   // force or torque for each unit of stretch, and of speed
    double hertz, damping_ratio; // the same spring, on the effective mass at the anchors

    double motor_speed;    // at the start, so 0 if it waits for a sensor. A wheel's motor turns it
    double motor_strength; // the most force that it gives on a slider, and torque on the others
    double motor_unit;     // the speed that `motor=1` comes to; it may be negative
    double break_force;    // 0 if it never parts
    bool gone;             // it has let go: destroy the joint of this index, and make none
} gw_physics_joint;

// The line that a kinematic body follows, as the places of its `position` in the world.
typedef struct gw_physics_path {
    int body;
    const gw_vec2 *points; // a closed one repeats its first
    int count;
    int start; // the point at which the body was drawn
    bool closed;
    double speed, wait;
} gw_physics_path;

// A sensor that runs one body's path, or one joint's motor. One with several targets has several.
typedef struct gw_physics_trigger {
    int sensor;         // a body's index
    int path, joint;    // an index of the paths, or of the joints; the other is -1
    double motor_speed; // at which the joint runs
    bool latch;
} gw_physics_trigger;

// What to put into a world: a whole level, or what an edit has changed in one.
typedef struct gw_physics {
    // A level's bodies and joints are all here, in its order, and then the parts that its terrain
    // has. An edit lists only those that it changes, and each takes the place of the one that had
    // its `index`; taken ground is added. Destroy those joints, set the bodies in turn, and then
    // make the joints.
    const gw_physics_body *const *bodies;
    int body_count;
    const gw_physics_joint *const *joints;
    int joint_count;
    // With the option `terrain`, the first body has no shapes, and these hold them, in the same
    // frame. Each takes the place of the one that had its `chunk`, and may have no shapes at all.
    const gw_physics_body *const *chunks;
    int chunk_count;
    const gw_physics_path *const *paths;
    int path_count;
    const gw_physics_trigger *const *triggers;
    int trigger_count;
    double meter; // how long one is in the world
    double scale; // the options'
    gw_vec2 up;   // the side from which a one-way body blocks, in its frame
} gw_physics;

// A one-way body blocks a contact whose normal is within 60 degrees of `up`.
#define GW_ONE_WAY_COSINE 0.5

// Half the thickness, in metres, of a line that moves. It becomes thin boxes, which give it mass.
#define GW_LINE_RADIUS 0.02

// `options` may be NULL, and the level may be freed afterwards. Returns a description to be freed
// with gw_free, or NULL and an error.
GW_API gw_physics *gw_describe_physics(const gw_level *level, const gw_physics_options *options,
                                       gw_error *error);

// What an edit of the options' terrain changed, for the level that `physics` describes. Without a
// terrain it is empty. Call it before the next edit, and free the result with gw_free.
GW_API gw_physics *gw_describe_edit(const gw_physics *physics, const gw_edit_report *report,
                                    gw_error *error);

// gw_set_body_pose and gw_blast for the options' terrain, in the world's terms: the pose is the
// engine's position and angle of that body, and the brush is in the world's units. Track each body
// before a blast. Without a terrain the first does nothing, and the second gives an error.
GW_API void gw_track_body(const gw_physics *physics, int index, const gw_pose *pose);
GW_API gw_edit_report *gw_blast_world(const gw_physics *physics, gw_brush brush, gw_error *error);

// Whether an engine with 32-bit floats can take it. Beyond 8 km from the world's origin, or from a
// body's own, they blur the least distances that colliders keep. The error says what to do.
GW_API bool gw_fits_floats(const gw_physics *physics, gw_error *error);

// Where a point of the level lies in the world, and the reverse.
GW_API gw_vec2 gw_level_to_world(const gw_physics *physics, gw_vec2 point);
GW_API gw_vec2 gw_world_to_level(const gw_physics *physics, gw_vec2 point);

#ifdef __cplusplus
}
#endif

#endif
