// A 2D level at play: its terrain, its bodies, the player and the ball. Lengths are in pixels.
#pragma once

#include "batch.h"
#include "enemies.h"
#include "request.h"
#include "vehicle.h"

#include <groundwork/chipmunk.h>

struct world {
    cpSpace *space; // in metres, with y down
    const gw_level *level;
    double meter;
    double gravity; // in metres; 0 from above
    bool is_top_down;
    gw_terrain *terrain;
    gw_chipmunk_level *placed;
    struct crater *craters; // see craters.h
    int crater_count;
    bool *collected; // for each entity

    player player;
    vehicle vehicle;
    chase chase;
    gw_ball ball;
    cpBody *ball_body; // follows the ball, to push other bodies
    cpBody *hand;
    cpConstraint *grip; // between that and what it drags, or NULL
    double seconds;
};

void open_world(world *w);
void close_world(world *w);

// Puts the level in place of the last one, which must still exist. The player, the ball, the
// craters, and the bodies and enemies that were not redrawn stay as they are. The same level again
// is put back as drawn.
void set_level(world *w, const gw_level *level, const request *asked);

void step_world(world *w, controls wanted);

// The nearest place at or above a point where the player is out of the ground.
gw_vec2 free_place(const world *w, gw_vec2 point);

// Moves the player and the ball up, if they are in the ground.
void unbury(world *w);

// Takes hold of the dynamic body at a point, if there is one.
bool grab(world *w, gw_vec2 point);
void drag(world *w, gw_vec2 point);
void let_go(world *w);

// The body of that index as blasts have left it; or NULL if it has gone, and for the terrain.
const gw_body *live_body(const world *w, int index);

// The index of the live body that has this id, or GW_NO_BODY.
int find_live_body(const world *w, const char *id);

// What has no live body stands as it was drawn.
stance stance_of(const world *w, int index);
cpVect in_meters(const world *w, gw_vec2 point);
gw_vec2 in_pixels(const world *w, cpVect point);
gw_vec2 player_position(const world *w);
bool is_kind(const gw_entity *entity, const char *kind);
