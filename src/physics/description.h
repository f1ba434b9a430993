// Inside a physics description: where the level goes in the world, and the stages that fill it in.
#pragma once

#include "base/array.h"
#include "math/vector.h"

#include <groundwork/physics.h>

// From level space to the world. Every body starts at the options' angle, so its frame is the
// level's, moved to the body's origin and stretched.
typedef struct gw_placement {
    gw_physics_options options;
    gw_vec2 stretch;  // the world's units for each pixel; one part is negative in a mirror
    gw_vec2 rotation; // the cosine and sine of the options' angle
} gw_placement;

typedef struct gw_description {
    gw_physics physics; // first, so that the caller's pointer is to both
    gw_placement placement;
    gw_host host;
    gw_body terrain; // the level's first body, of which only the flags and the frame are kept
    // For each body and joint, a hash of its id and of where it was drawn. An edit has none.
    const uint64_t *body_hashes, *joint_hashes;
    // The level's own bodies and joints, before any edit. An edit has none.
    const gw_physics_body *const *drawn_bodies;
    int drawn_body_count;
    const gw_physics_joint *const *drawn_joints;
} gw_description;

static inline const gw_description *gw_description_of(const gw_physics *physics)
{
    return (const gw_description *)physics;
}

static inline double gw_world_length(const gw_placement *at, double pixels)
{
    return pixels * fabs(at->stretch.x);
}

// Whether windings and angles are the reverse of the level's.
static inline bool gw_is_mirrored(const gw_placement *at)
{
    return at->stretch.x * at->stretch.y < 0;
}

static inline gw_vec2 gw_local_point(const gw_placement *at, gw_vec2 origin, gw_vec2 point)
{
    return (gw_vec2){(point.x - origin.x) * at->stretch.x, (point.y - origin.y) * at->stretch.y};
}

static inline gw_vec2 gw_world_point(const gw_placement *at, gw_vec2 point)
{
    gw_vec2 local = gw_local_point(at, (gw_vec2){0, 0}, point);
    return gw_add(at->options.position, gw_transform_vector(gw_rotation(at->rotation), local));
}

// A body with its shapes and its mass, in the frame that starts at its `origin`. The materials are
// those of the options' terrain if there is one, which begin with the level's; else the level's.
gw_physics_body *gw_describe_body(gw_arena *arena, const gw_placement *at, const gw_level *level,
                                  const gw_body *source, int index);

// Sets the mass, the inertia and the centre from the shapes.
void gw_weigh_body(gw_physics_body *body, double meter);

// The description has its bodies already.
gw_physics_joint **gw_describe_joints(gw_arena *arena, const gw_description *made,
                                      const gw_level *level);

// Adds the paths and the triggers, and stops the motors that wait for a sensor.
void gw_describe_mechanisms(gw_arena *arena, gw_description *made, const gw_level *level,
                            gw_physics_joint *const *joints);

// Adds the hashes, once all else is there.
void gw_hash_description(gw_arena *arena, gw_description *made, const gw_level *level);

// Puts the bodies and joints of the options' terrain in place of those that edits have changed.
void gw_describe_broken_level(gw_arena *arena, gw_description *made);

// Adds the bodies and joints that the report lists. `whole` describes the level.
void gw_describe_breakage(gw_arena *arena, gw_description *made, const gw_description *whole,
                          const gw_edit_report *report);

// What gw_describe_edit gives, before it is published. Its joints may be changed.
gw_description gw_describe_change(gw_arena *arena, const gw_description *whole,
                                  const gw_edit_report *report);
