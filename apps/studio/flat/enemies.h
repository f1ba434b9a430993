// The entities of the kind `enemy`, which chase the player, and what they know of the level.
#pragma once

#include "common.h"

#include <groundwork/chipmunk.h>

#define ENEMY_RADIUS 0.4 // metres

typedef struct world world;

typedef struct enemy {
    int entity;
    cpBody *body;
    cpShape *shape;
    gw_steering steering;
} enemy;

// Where things fall there is a graph of platforms, and elsewhere a navigation mesh. Neither is
// made until an enemy or an overlay needs it.
typedef struct chase {
    enemy *enemies;
    int enemy_count;
    bool is_prepared;
    gw_navigation *navigation;
    gw_pathfinder *pathfinder;
    gw_platform_graph *graph;
    gw_platform_pathfinder *platform_pathfinder;
    gw_occluders *occluders;
    gw_viewer *viewer;
} chase;

// Each enemy starts at its entity, or where it had got to in an earlier world, which may be NULL.
void open_chase(world *w, const world *earlier);
void close_chase(world *w);
void prepare_chase(world *w);

// Give it the report of each edit of the terrain.
void update_chase(world *w, const gw_edit_report *report);

// Call the first before each step of the world, and the second before each step of its space.
void guide_enemies(world *w);
void steer_enemies(world *w, double seconds);

void return_enemy(world *w, enemy *e);

// The enemy that this entity is, or NULL.
const enemy *enemy_of(const world *w, int entity);
gw_vec2 enemy_position(const world *w, const enemy *e);
gw_vec2 enemy_feet(const world *w, const enemy *e);
