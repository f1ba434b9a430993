// An island as a rigid body, which collides with a volume and floats or sinks in its water.
#pragma once

#include "common.h"

#include <cglm/cglm.h>

typedef struct tumbling {
    const gw_island *island;
    vec3 position, velocity, spin; // the spin is in radians a second, about the volume's axes
    versor rotation;
    float density;
    int held_steps; // in which ground or water has held it up
    int quiet_steps;
} tumbling;

// It starts where it lay, and a blast at that point has given it a shove.
tumbling start_tumbling(const gw_island *island, gw_vec3 blast);

// Moves it on by one step. Returns false once it has come to rest.
bool tumble(tumbling *body, const gw_level *level, const gw_volume *volume);
