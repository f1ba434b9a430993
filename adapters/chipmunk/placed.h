// Inside a level that has been placed in a Chipmunk space.
#pragma once

#include <groundwork/chipmunk.h>

// The shapes of one body or chunk are a list.
typedef struct placed_shape {
    gw_shape_source source; // first, so that the shape's user data points to both
    cpShape *shape;
    struct placed_shape *next;
} placed_shape;

typedef struct placed_body {
    cpBody *body; // NULL once it is removed
    placed_shape *shapes;
} placed_body;

// The constraints that may make up a joint. The game is given the first that it has.
typedef enum joint_part {
    MOTOR,
    HOLD,    // a pivot, a groove, or the limits of a distance
    SPRING,  // along a line
    TORSION, // a spring about a pivot
    ANGLE,   // fixed, or between limits
    PART_COUNT
} joint_part;

typedef struct placed_joint {
    cpConstraint *parts[PART_COUNT];
    gw_physics_joint source; // as it was last made
} placed_joint;

struct gw_chipmunk_level {
    cpSpace *space;
    gw_physics *physics;
    gw_mechanisms *mechanisms;
    placed_body *bodies; // by index
    int body_count;
    placed_body *taken; // ground that gw_take_ground took
    int taken_count;
    placed_shape **chunks; // by id; their shapes are on the first body
    int chunk_count;
    placed_joint joints[];
};

static inline cpVect to_chipmunk(gw_vec2 v)
{
    return cpv(v.x, v.y);
}

// Returns false if memory ran out. What was added by then is in the list.
bool gw_chipmunk_add_shapes(gw_chipmunk_level *placed, const gw_physics_body *source, cpBody *body,
                            placed_shape **list);
void gw_chipmunk_remove_shapes(cpSpace *space, placed_shape **list);

// Adds, reshapes or removes the body. Returns false if memory ran out.
bool gw_chipmunk_set_body(gw_chipmunk_level *placed, const gw_physics_body *source);
void gw_chipmunk_clear_body(gw_chipmunk_level *placed, placed_body *slot);

// Those that take an index do nothing for a joint that has gone.
void gw_chipmunk_add_joint(gw_chipmunk_level *placed, const gw_physics_joint *joint);
void gw_chipmunk_remove_joint(gw_chipmunk_level *placed, int index);
void gw_chipmunk_set_motor(gw_chipmunk_level *placed, int index, double speed);
double gw_chipmunk_joint_force(const gw_chipmunk_level *placed, int index);
