// Inside a level that has been placed in a Chipmunk space.
#pragma once

#include "../pose.h"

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

struct gw_chipmunk_level {
    cpSpace *space;
    pose pose;
    gw_body terrain;     // only its flags and its filter are read
    placed_body *bodies; // the level's, and then ground that was taken
    int level_body_count, body_count;
    placed_shape **chunks; // by id
    int chunk_count;
};

static inline cpVect to_chipmunk(gw_vec2 v)
{
    return cpv(v.x, v.y);
}

void gw_chipmunk_add_joint(const gw_chipmunk_level *placed, const gw_level *level,
                           const gw_joint *joint);
