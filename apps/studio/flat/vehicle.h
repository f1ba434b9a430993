// Driving. A vehicle is a dynamic body that has a wheel with a motor. Lengths are in metres.
#pragma once

#include "player.h"

typedef struct vehicle {
    int chassis;     // its index in the level; 0 while the player is on foot
    double throttle; // from -1 to 1
} vehicle;

// The chassis that the player is near enough to get into, or 0.
int vehicle_near(const player *p, const gw_chipmunk_level *placed);

// Lets the player get in, drive and get out. Call it before each step of the space.
void drive(vehicle *v, player *p, gw_chipmunk_level *placed, const gw_level *level, controls wanted,
           double seconds);

// Leaves the vehicle, if there is one, with its brakes on.
void get_out(vehicle *v, player *p, gw_chipmunk_level *placed, const gw_level *level);
