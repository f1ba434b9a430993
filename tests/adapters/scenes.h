// Runs tests/scenes in the engine that is linked.
#pragma once

#include "engine.h"

#include "support/terrains.h"

// A world that closes with the arena, whose gravity, in metres, points down the level.
engine *place_level(gw_arena *arena, const gw_level *level, gw_physics_options options,
                    double gravity);

// Runs each scene as drawn, with y up, turned and mirrored, and on a terrain. Prints each
// expectation that fails, and returns how many did.
int run_scenes(gw_arena *arena);

// Returns how many failed.
int run_breaking_tests(void);
