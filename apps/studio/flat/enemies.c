// An enemy is a ball with no friction that does not turn. The library says how fast it should go.
#include "world.h"

#include <string.h>

#define WALKING_SPEED 4.0 // metres a second, from above
#define RUNNING_SPEED 5.5
#define CLEARANCE 0.05 // metres that a path keeps between an enemy and the walls
#define AJAR 0.05      // metres or radians by which a door has moved when it counts as open

gw_vec2 enemy_position(const world *w, const enemy *e)
{
    return in_pixels(w, cpBodyGetPosition(e->body));
}

gw_vec2 enemy_feet(const world *w, const enemy *e)
{
    return plus(enemy_position(w, e), ENEMY_RADIUS * w->meter, (gw_vec2){0, 1});
}

const enemy *enemy_of(const world *w, int entity)
{
    for (int i = 0; i < w->chase.enemy_count; i++) {
        if (w->chase.enemies[i].entity == entity) {
            return &w->chase.enemies[i];
        }
    }
    return NULL;
}

static void put_enemy(world *w, enemy *e, gw_vec2 at)
{
    if (w->chase.navigation) {
        gw_nearest_free_point(w->chase.navigation, at, INFINITY, &at);
    } else {
        at = free_place(w, at);
    }
    cpBodySetPosition(e->body, in_meters(w, at));
    cpBodySetVelocity(e->body, cpvzero);
    e->steering = (gw_steering){0};
}

void return_enemy(world *w, enemy *e)
{
    put_enemy(w, e, w->level->entities[e->entity]->position);
}

// A kinematic body is a door, which is shut while it stands where it was drawn.
static void follow_doors(const world *w)
{
    const chase *c = &w->chase;
    for (int i = 1; c->viewer && i < w->level->body_count; i++) {
        if (w->level->bodies[i]->type != GW_BODY_KINEMATIC || w->level->bodies[i]->sensor) {
            continue;
        }
        stance now = stance_of(w, i);
        bool is_shut = length_of(minus(now.position, now.origin)) < AJAR * w->meter &&
                       length_of(minus(now.turn, AS_DRAWN.turn)) < AJAR;
        gw_error error;
        if ((c->navigation && !gw_set_obstacle(c->navigation, i, is_shut, &error)) ||
            (c->graph && !gw_set_platform_obstacle(c->graph, i, is_shut, &error)) ||
            !gw_set_occluder(c->occluders, i, is_shut, &error)) {
            say("%s", error.text);
        }
    }
}

void prepare_chase(world *w)
{
    chase *c = &w->chase;
    if (c->is_prepared) {
        return;
    }
    c->is_prepared = true;
    gw_error error;
    if (w->gravity > 0) {
        gw_agent_options agent = gw_default_agent_options();
        agent.width = agent.height = 2 * ENEMY_RADIUS * w->meter;
        agent.speed = RUNNING_SPEED * w->meter;
        agent.gravity = w->gravity * w->meter;
        c->graph = gw_make_terrain_platform_graph(w->terrain, &agent, &error);
        c->platform_pathfinder = c->graph ? gw_make_platform_pathfinder(c->graph, &error) : NULL;
    } else {
        double radius = (ENEMY_RADIUS + CLEARANCE) * w->meter;
        c->navigation = gw_make_terrain_navigation(w->terrain, radius, NULL, &error);
        c->pathfinder = c->navigation ? gw_make_pathfinder(c->navigation, &error) : NULL;
    }
    if (c->pathfinder || c->platform_pathfinder) {
        c->occluders = gw_make_terrain_occluders(w->terrain, NULL, &error);
        c->viewer = c->occluders ? gw_make_viewer(c->occluders, &error) : NULL;
    }
    if (!c->viewer) {
        say("%s", error.text);
    }
    follow_doors(w);
}

static gw_vec2 starting_place(const gw_entity *entity, const world *earlier)
{
    for (int i = 0; earlier && i < earlier->chase.enemy_count; i++) {
        const enemy *was = &earlier->chase.enemies[i];
        const gw_entity *drawn = earlier->level->entities[was->entity];
        if (strcmp(drawn->id, entity->id) == 0 &&
            length_of(minus(drawn->position, entity->position)) == 0) {
            return enemy_position(earlier, was);
        }
    }
    return entity->position;
}

void open_chase(world *w, const world *earlier)
{
    for (int i = 0; i < w->level->entity_count; i++) {
        if (is_kind(w->level->entities[i], "enemy")) {
            prepare_chase(w);
            enemy made = {.entity = i, .body = cpSpaceAddBody(w->space, cpBodyNew(0.7, INFINITY))};
            made.shape =
                cpSpaceAddShape(w->space, cpCircleShapeNew(made.body, ENEMY_RADIUS, cpvzero));
            cpShapeSetFilter(made.shape, w->player.filter);
            put_enemy(w, &made, starting_place(w->level->entities[i], earlier));
            APPEND(w->chase.enemies, w->chase.enemy_count, made);
        }
    }
}

void close_chase(world *w)
{
    chase *c = &w->chase;
    for (int i = 0; i < c->enemy_count; i++) {
        cpSpaceRemoveShape(w->space, c->enemies[i].shape);
        cpShapeFree(c->enemies[i].shape);
        cpSpaceRemoveBody(w->space, c->enemies[i].body);
        cpBodyFree(c->enemies[i].body);
    }
    free(c->enemies);
    gw_free(c->viewer);
    gw_free(c->occluders);
    gw_free(c->platform_pathfinder);
    gw_free(c->graph);
    gw_free(c->pathfinder);
    gw_free(c->navigation);
}

void update_chase(world *w, const gw_edit_report *report)
{
    const chase *c = &w->chase;
    gw_error error;
    if ((c->navigation && !gw_update_navigation(c->navigation, report, &error)) ||
        (c->graph && !gw_update_platform_graph(c->graph, report, &error)) ||
        (c->occluders && !gw_update_occluders(c->occluders, report, &error))) {
        say("%s", error.text);
    }
}

void guide_enemies(world *w)
{
    follow_doors(w);
    for (int i = 0; w->chase.pathfinder && i < w->chase.enemy_count; i++) {
        const enemy *e = &w->chase.enemies[i];
        gw_vec2 velocity =
            gw_steer_towards(w->chase.pathfinder, enemy_position(w, e), player_position(w),
                             WALKING_SPEED * w->meter, STEP_SECONDS);
        cpBodySetVelocity(e->body, in_meters(w, velocity));
    }
}

void steer_enemies(world *w, double seconds)
{
    for (int i = 0; w->chase.platform_pathfinder && i < w->chase.enemy_count; i++) {
        enemy *e = &w->chase.enemies[i];
        gw_vec2 velocity =
            gw_steer_agent(w->chase.platform_pathfinder, &e->steering, enemy_feet(w, e),
                           in_pixels(w, cpBodyGetVelocity(e->body)), player_position(w), seconds);
        cpBodySetVelocity(e->body, in_meters(w, velocity));
    }
}
