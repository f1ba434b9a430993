// A 2D level at play: its terrain, its bodies, the player and the ball. Lengths are in pixels.
#pragma once

#include "batch.h"
#include "request.h"
#include "vehicle.h"

#include <groundwork/chipmunk.h>

// Ground that was cut loose.
typedef struct rubble {
    gw_edit_report *report; // holds its body's shape
    cpBody *body;           // NULL once it has fallen out of the level
} rubble;

typedef struct world {
    cpSpace *space; // in metres, with y down
    const gw_level *level;
    double meter;
    double gravity; // in metres; 0 from above
    bool is_top_down;
    gw_terrain *terrain;
    gw_chipmunk_level *placed;
    rubble *rubble;
    int rubble_count;
    gw_circle *craters;
    int crater_count;
    bool *collected; // for each entity

    player player;
    vehicle vehicle;
    gw_ball ball;
    cpBody *ball_body; // follows the ball, to push other bodies
    cpBody *hand;
    cpConstraint *grip; // between that and what it drags, or NULL
    double seconds;
} world;

void open_world(world *w);
void close_world(world *w);

// Puts the level in place of the last one, which must still exist. The player, the ball, the
// craters and the bodies that were not redrawn stay as they are. The same level again is put back
// as drawn.
void set_level(world *w, const gw_level *level, const request *asked);

void step_world(world *w, controls wanted);

void blast(world *w, gw_vec2 center, double radius);

// Takes hold of the dynamic body at a point, if there is one.
bool grab(world *w, gw_vec2 point);
void drag(world *w, gw_vec2 point);
void let_go(world *w);

stance stance_of(const world *w, const cpBody *body, gw_vec2 origin);
gw_vec2 player_position(const world *w);
bool is_kind(const gw_entity *entity, const char *kind);
