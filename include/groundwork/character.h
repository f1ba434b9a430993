// Moving through a volume: sweeps, a character that walks, and triangles for a physics engine.
//
// Sweeps and moves see the ground's triangles at full detail, and never water. They allocate
// nothing and only read the volume, so any number of threads may make them at once.
#ifndef GROUNDWORK_CHARACTER_H
#define GROUNDWORK_CHARACTER_H

#include "volume.h"

#ifdef __cplusplus
extern "C" {
#endif

// Whether a shape touches the ground on its way, and where it first does. It never passes through,
// however long the way is. The hit's `fraction` says how much of the way was free, and its normal
// points from the ground towards the shape. `hit` may be NULL.
//
// A shape that overlaps the ground at the start may move along it or away, and is otherwise stopped
// at fraction 0. One whose centre or axis starts in the ground is always stopped there. A number
// that is not finite, a negative radius, or a shape larger than any volume gives no hit.
GW_API bool gw_sweep_sphere(const gw_volume *volume, gw_vec3 from, gw_vec3 to, float radius,
                            gw_volume_hit *hit);
GW_API bool gw_sweep_capsule(const gw_volume *volume, gw_capsule capsule, gw_vec3 translation,
                             gw_volume_hit *hit);

// Whether a capsule reaches into the ground, and its deepest contact. If any of its axis is in the
// ground, the depth is the radius and the normal points up.
GW_API bool gw_overlap_capsule(const gw_volume *volume, gw_capsule capsule, gw_volume_hit *hit);

// A character is an upright capsule. Lengths are metres, from 0 to 64.
typedef struct gw_character_options {
    size_t size;         // set by gw_default_character_options
    float radius;        // 0.4; at least 0.02
    float height;        // 1.8, from the feet to the top of the head. At least a sphere's
    float step_height;   // 0.6: it walks up onto ledges that are no higher
    float max_slope;     // 50 degrees, in radians up to a right angle: steeper ground is a wall
    float snap_distance; // 0.5: while it walks, it follows ground that drops by no more
} gw_character_options;

GW_API void gw_init_character_options(gw_character_options *options, size_t size);

static inline gw_character_options gw_default_character_options(void)
{
    gw_character_options options;
    gw_init_character_options(&options, sizeof options);
    return options;
}

// All of a character's state, so a copy is a snapshot. Begin with a position, and zero the rest.
typedef struct gw_character {
    gw_vec3 position;         // of its feet: the capsule's lowest point
    gw_vec3 velocity;         // metres a second. A move takes away what the ground stops
    gw_vec3 ground_normal;    // of what it stands on; else up
    float water_depth;        // of its feet; 0 where they are dry
    int ground_material;      // else GW_EMPTY
    bool on_ground;           // the next move walks, unless the velocity points upwards
    bool on_wall, on_ceiling; // whether the last move met one
    bool was_buried;          // the last move found it in the ground, and put it in a free place
} gw_character;

// Moves a character by its velocity, sliding along what it meets. It ends outside the ground
// wherever it began. Gravity and buoyancy are the game's to add. `options` may be NULL. Returns
// false, and changes nothing, if a number is not finite or an option is out of range.
GW_API bool gw_move_character(const gw_volume *volume, gw_character *character, float seconds,
                              const gw_character_options *options);

// The ground of one chunk, for a physics engine: at full detail, with each point once.
// Triangles run anticlockwise seen from outside. Together the chunks' colliders are closed.
typedef struct gw_chunk_collider {
    int id;
    const gw_vec3 *points;
    int point_count;
    const uint32_t *indices;  // three for each triangle
    const uint8_t *materials; // one for each triangle
    int triangle_count;       // 0 where the chunk has no surface
} gw_chunk_collider;

// Only reads the volume, and needs no remesh. Returns a collider that depends on nothing else, to
// be freed with gw_free; or NULL and an error.
GW_API gw_chunk_collider *gw_make_chunk_collider(const gw_volume *volume, int id, gw_error *error);

typedef struct gw_changed_chunks {
    const int *ids; // rising
    int count;
} gw_changed_chunks;

// The chunks whose colliders are out of date: at the first call all that may have a surface, and
// then those that edits, rollbacks and deltas have touched since the last. It needs the volume
// alone. Free the result with gw_free. After a failure, the next call reports what was missed.
GW_API gw_changed_chunks *gw_take_changed_chunks(gw_volume *volume, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
