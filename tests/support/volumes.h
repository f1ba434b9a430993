// Volumes for tests, and measures of their triangles.
#pragma once

#include "base/array.h"
#include "support/failure.h"
#include "support/levels.h"

#include <groundwork/groundwork.h>

// In all of these, single quotes stand for double ones. The recipe has the materials stone, grass,
// wood and steel, which is indestructible. Its procedures begin on line 2.
const char *recipe_text(gw_arena *arena, const char *size, const char *procedures);
const gw_level *level_of_recipe(gw_arena *arena, const char *size, const char *procedures);

enum {
    STONE,
    GRASS,
    WOOD,
    STEEL
};

// Procedures: level ground up to y = 10, and hills with caves.
#define PLAIN "{'type': 'heightmap', 'base': 10, 'amplitude': 0}"
#define CAVES                                                                                      \
    "{'type': 'heightmap', 'base': 24, 'amplitude': 20, 'wavelength': 20},"                        \
    "{'type': 'paint', 'material': 'grass'}, {'type': 'noise', 'wavelength': 9}"

#define SPHERE(x, y, z, radius) ((gw_capsule){{x, y, z}, {x, y, z}, radius})

// These are freed when the arena closes.
gw_volume *volume_of(gw_arena *arena, const gw_level *level, bool smooth);
const gw_level *level_of_volume(gw_arena *arena, const gw_level *level, const gw_volume *volume);
const gw_volume_uploads *remeshed(gw_arena *arena, gw_volume *volume);
const gw_volume_report *blast(gw_arena *arena, gw_volume *volume, gw_capsule brush);
const gw_island *taken(gw_arena *arena, gw_volume *volume, gw_vec3 point); // there must be one

// A hash of the chunk's triangles, whatever their order and their vertices' slots.
uint64_t hash_of_triangles(const gw_volume_chunk *chunk);

// What the chunks enclose. Ends the test unless each edge has exactly one twin.
double closed_chunks(gw_arena *arena, const gw_volume_chunk *const *chunks, int count);
double closed_volume(gw_arena *arena, const gw_volume *volume);
