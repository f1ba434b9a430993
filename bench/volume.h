// What the benchmarks of volumes share. Each call ends the benchmarks if it fails.
#pragma once

#include "bench.h"

// The recipe of an example biome at another size: 128 high, and `side` each other way.
const char *biome(gw_arena *arena, const char *name, int side);

gw_level *run_recipe(const char *text, const gw_host *host);
void remesh(gw_volume *volume);
int triangles_of(const gw_volume *volume);

// For a process of its own: draws large hills in one of detail.c's ways, and prints the time of the
// first remesh, the triangles, and the peak memory in MB. Returns the exit status.
int draw_alone(const char *way);
