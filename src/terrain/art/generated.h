// Art from the materials alone: filled regions, strips along their edges, and corners.
#pragma once

#include "terrain/art/growing_mesh.h"
#include "terrain/terrain.h"

// The orders of a body's meshes, from its first.
enum {
    GW_FILL_ORDER,
    GW_STRIP_ORDER,
    GW_FLOOR_STRIP_ORDER,
    GW_CORNER_ORDER,
    GW_ORDERS_PER_BODY,
};

typedef struct gw_art_generator {
    gw_arena *arena;
    const gw_material *const *materials;
    gw_bounds bounds; // the level's
    gw_grid grid;
    double meter;
    const gw_body *body; // whose art is being made; NULL for the terrain
    int first_order;
    gw_growing_meshes meshes;
} gw_art_generator;

gw_art_generator gw_generator_of_terrain(gw_arena *arena, const gw_terrain *terrain);
gw_art_generator gw_generator_of_level(gw_arena *arena, const gw_level *level);

// Each adds to the generator's meshes.
void gw_generate_fill(gw_art_generator *generator, const gw_region *region);
void gw_generate_chunk(gw_art_generator *generator, const gw_terrain_chunk *chunk);
void gw_generate_body(gw_art_generator *generator, const gw_body *body);
