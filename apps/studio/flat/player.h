// A character that runs and jumps. Lengths are in metres, with y down.
#pragma once

#include "common.h"

#include <groundwork/chipmunk.h>

#define PLAYER_WIDTH 0.62
#define PLAYER_HEIGHT 0.9

typedef struct controls {
    int run, down; // -1, 0 or 1
    bool jump;
} controls;

typedef struct player {
    cpBody *body;
    cpShape *shape;
    cpShapeFilter filter;
    int facing;
    double airborne;  // seconds since it last stood
    double jump_wish; // seconds for which a press of the key still counts
    bool was_jumping, is_rising, is_dead;
    double won_at; // negative until then
} player;

player make_player(cpSpace *space, cpShapeFilter filter);
void put_player(player *p, cpVect position);

// Call it before each step of the space. The terrain has the materials.
void steer_player(player *p, const gw_terrain *terrain, controls wanted, double seconds);

// The same for a level that is seen from above, where it walks every way and does not jump.
void walk_player(player *p, const gw_terrain *terrain, controls wanted, double seconds);
