#include "world.h"

#include "craters.h"

#include <SDL.h>

#define GRAVITY 24.0      // metres a second, each second; unless the level or an option says
#define FLOOR_DAMPING 0.1 // from above: the share of its speed that a body keeps after a second
#define BALL_RADIUS 0.3   // metres
#define TOP_SPEED 45.0    // metres a second; faster things would pass through chains
#define DEEPEST_FALL 20   // metres below the level

enum {
    SUBSTEPS = 4,
    PLAYERS_GROUP = 1 << 30,
    PLAYERS_CATEGORY = 1, // as for an untagged body; Chipmunk's default is every category
};

cpVect in_meters(const world *w, gw_vec2 point)
{
    return cpv(point.x / w->meter, point.y / w->meter);
}

gw_vec2 in_pixels(const world *w, cpVect point)
{
    return (gw_vec2){point.x * w->meter, point.y * w->meter};
}

gw_vec2 player_position(const world *w)
{
    return in_pixels(w, cpBodyGetPosition(w->player.body));
}

const gw_body *live_body(const world *w, int index)
{
    const gw_terrain_body *live = gw_get_terrain_body(w->terrain, index);
    return live && gw_chipmunk_body(w->placed, index) ? live->body : NULL;
}

int find_live_body(const world *w, const char *id)
{
    for (int i = gw_terrain_body_count(w->terrain) - 1; i > 0; i--) {
        if (live_body(w, i) && strcmp(live_body(w, i)->id, id) == 0) {
            return i;
        }
    }
    return GW_NO_BODY;
}

stance stance_of(const world *w, int index)
{
    const gw_body *live = live_body(w, index);
    if (!live) {
        return AS_DRAWN;
    }
    const cpBody *body = gw_chipmunk_body(w->placed, index);
    cpVect turn = cpBodyGetRotation(body);
    return (stance){live->origin, in_pixels(w, cpBodyGetPosition(body)), {turn.x, turn.y}};
}

bool is_kind(const gw_entity *entity, const char *kind)
{
    return SDL_strcasecmp(entity->kind, kind) == 0;
}

void open_world(world *w)
{
    *w = (world){.space = gw_chipmunk_new_space(), .hand = cpBodyNewKinematic()};
    cpSpaceSetCollisionSlop(w->space, 0.005);
    cpSpaceSetIterations(w->space, 20);
    cpShapeFilter apart = cpShapeFilterNew(PLAYERS_GROUP, PLAYERS_CATEGORY, CP_ALL_CATEGORIES);
    w->player = make_player(w->space, apart);
    w->ball_body = cpSpaceAddBody(w->space, cpBodyNew(1, INFINITY));
    cpShapeSetFilter(
        cpSpaceAddShape(w->space, cpCircleShapeNew(w->ball_body, 0.9 * BALL_RADIUS, cpvzero)),
        apart);
}

static void clear_level(world *w)
{
    let_go(w);
    close_chase(w);
    gw_chipmunk_remove_level(w->placed);
    gw_free(w->terrain);
    free_craters(w);
    free(w->collected);
}

static void free_shape(cpBody *body, cpShape *shape, void *space)
{
    (void)body;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

void close_world(world *w)
{
    clear_level(w);
    cpBody *own[] = {w->player.body, w->ball_body};
    for (int i = 0; i < COUNT_OF(own); i++) {
        cpBodyEachShape(own[i], free_shape, w->space);
        cpSpaceRemoveBody(w->space, own[i]);
        cpBodyFree(own[i]);
    }
    cpBodyFree(w->hand);
    cpSpaceFree(w->space);
}

gw_vec2 free_place(const world *w, gw_vec2 point)
{
    double clearance = PLAYER_HEIGHT / 2 * w->meter * 0.9;
    for (int i = 0; i < 4000 && gw_overlap_circle(w->terrain, point, clearance, NULL); i++) {
        point.y -= w->meter / 4;
    }
    return point;
}

static bool is_start(const gw_entity *entity)
{
    return is_kind(entity, "start") || is_kind(entity, "player") || is_kind(entity, "spawn") ||
           is_kind(entity, "playerstart");
}

// Without a start, the first floor from the top, near the middle.
static gw_vec2 start_of(const world *w)
{
    for (int i = 0; i < w->level->entity_count; i++) {
        const gw_entity *entity = w->level->entities[i];
        if (is_start(entity)) {
            return free_place(w, entity->position);
        }
    }
    gw_bounds bounds = w->level->bounds;
    gw_vec2 size = minus(bounds.max, bounds.min);
    for (int i = 0; i < 32 * 8; i++) {
        div_t probe = div(i, 8);
        double across = 0.5 + (probe.quot % 2 ? -1 : 1) * probe.quot / 66.0;
        gw_vec2 from = {bounds.min.x + size.x * across,
                        bounds.min.y + size.y * (probe.rem + 0.1) / 8};
        gw_hit hit;
        if (gw_sweep_circle(w->terrain, from, (gw_vec2){from.x, bounds.max.y}, 0.6 * w->meter,
                            &hit) &&
            hit.fraction > 0 && hit.normal.y < -0.8 && !w->level->materials[hit.material]->deadly) {
            return hit.center;
        }
    }
    return plus(bounds.min, 0.5, size);
}

static void return_ball(world *w)
{
    gw_vec2 beside = plus(player_position(w), w->meter, (gw_vec2){1.2, 0});
    w->ball = gw_default_ball(free_place(w, beside), BALL_RADIUS * w->meter);
    w->ball.rolling_resistance = 0.2;
}

static void return_player(world *w)
{
    get_out(&w->vehicle, &w->player, w->placed, w->level);
    put_player(&w->player, in_meters(w, start_of(w)));
}

static void restart(world *w)
{
    return_player(w);
    return_ball(w);
}

void unbury(world *w)
{
    if (w->vehicle.chassis == 0) {
        cpBodySetPosition(w->player.body, in_meters(w, free_place(w, player_position(w))));
    }
    if (gw_material_at(w->terrain, w->ball.position) != GW_EMPTY) {
        w->ball.position = free_place(w, w->ball.position);
    }
}

// A part that the same craters have cut loose again goes where it had got to.
static void resume_part(world *w, int index, const world *earlier)
{
    cpBody *body = gw_chipmunk_body(w->placed, index);
    const cpBody *was =
        gw_chipmunk_body(earlier->placed, find_live_body(earlier, live_body(w, index)->id));
    if (was) {
        cpBodySetAngle(body, cpBodyGetAngle(was));
        cpBodySetPosition(body, cpBodyGetPosition(was));
        cpBodySetVelocity(body, cpBodyGetVelocity(was));
        cpBodySetAngularVelocity(body, cpBodyGetAngularVelocity(was));
    }
}

static void resume(world *w, const world *earlier)
{
    repeat_craters(w, earlier);
    for (int i = w->level->body_count; i < gw_terrain_body_count(w->terrain); i++) {
        if (live_body(w, i)) {
            resume_part(w, i, earlier);
        }
    }
    gw_chipmunk_resume(w->placed, earlier->placed);
    if (earlier->vehicle.chassis != 0 && !w->is_top_down) {
        int chassis = gw_body_index(w->level, earlier->level->bodies[earlier->vehicle.chassis]->id);
        bool is_there = chassis > 0 && w->level->bodies[chassis]->type == GW_BODY_DYNAMIC;
        w->vehicle = (vehicle){is_there ? chassis : 0, earlier->vehicle.throttle};
    }
}

// A map has properties of its own. In any source, they may stand on an entity such as the start.
static const gw_property *setting_of(const gw_level *level, const char *key)
{
    const gw_property *found = gw_find_property(level->properties, key);
    for (int i = 0; !found && i < level->entity_count; i++) {
        if (is_start(level->entities[i])) {
            found = gw_find_property(level->entities[i]->properties, key);
        }
    }
    return found && (found->type == GW_VALUE_NUMBER || found->type == GW_VALUE_BOOL) ? found : NULL;
}

// An option goes before the level's property.
static void set_gravity(world *w, const request *asked)
{
    const gw_property *gravity = setting_of(w->level, "gravity");
    const gw_property *top_down = setting_of(w->level, "top_down");
    bool has_option = asked->gravity >= 0;
    w->is_top_down = asked->top_down || (!has_option && top_down && top_down->number != 0);
    w->gravity = has_option ? asked->gravity
                 : gravity  ? clamped(gravity->number, 0, MOST_GRAVITY)
                            : GRAVITY;
    w->gravity = w->is_top_down ? 0 : w->gravity;
    cpSpaceSetGravity(w->space, cpv(0, w->gravity));
    cpSpaceSetDamping(w->space, w->is_top_down ? FLOOR_DAMPING : 1);
}

void set_level(world *w, const gw_level *level, const request *asked)
{
    let_go(w);
    world earlier = *w;
    gw_error error;
    gw_terrain_options terrain = gw_default_terrain_options();
    terrain.host = &asked->host;
    gw_physics_options physics = gw_default_physics_options();
    physics.y_down = true;
    physics.terrain = w->terrain = required(gw_make_terrain(level, &terrain, &error), &error);
    w->placed = required(gw_chipmunk_add_level(w->space, level, &physics, &error), &error);
    w->level = level;
    w->meter = level->pixels_per_meter;
    w->collected = new_zeroed(level->entity_count, sizeof *w->collected);
    w->craters = NULL;
    w->chase = (chase){0};
    w->crater_count = w->vehicle.chassis = 0;
    cpShapeSetFilter(w->player.shape, w->player.filter);
    set_gravity(w, asked);
    if (earlier.level && earlier.level != level) {
        resume(w, &earlier);
        cpBodySetPosition(w->player.body, in_meters(w, free_place(w, player_position(&earlier))));
        open_chase(w, &earlier);
    } else {
        restart(w);
        open_chase(w, NULL);
    }
    clear_level(&earlier);
}

static void limit_speed(cpBody *body, void *unused)
{
    (void)unused;
    if (cpBodyGetType(body) == CP_BODY_TYPE_DYNAMIC) {
        cpBodySetVelocity(body, cpvclamp(cpBodyGetVelocity(body), TOP_SPEED));
    }
}

static void touch_entities(world *w)
{
    gw_vec2 at = player_position(w);
    for (int i = 0; i < w->level->entity_count; i++) {
        const gw_entity *entity = w->level->entities[i];
        gw_vec2 gap = minus(entity->position, at);
        if (w->collected[i] || fabs(gap.x) > entity->width / 2 + 0.6 * w->meter ||
            fabs(gap.y) > entity->height / 2 + 0.9 * w->meter) {
            continue;
        }
        w->collected[i] =
            is_kind(entity, "goal") || is_kind(entity, "coin") || is_kind(entity, "gem");
        if (is_kind(entity, "goal")) {
            w->player.won_at = w->seconds;
            say("goal reached");
        }
    }
}

static bool has_fallen(const world *w, double y)
{
    return y > w->level->bounds.max.y + DEEPEST_FALL * w->meter;
}

static void step_mechanisms(world *w, double seconds)
{
    const gw_mechanism_events *events = gw_chipmunk_step_mechanisms(w->placed, seconds);
    for (int i = 0; i < events->count; i++) {
        int index = events->items[i]->index;
        if (events->items[i]->type == GW_JOINT_BREAKS) {
            say("joint broke: %s", w->level->joints[index]->name);
        } else if (events->items[i]->type == GW_SENSOR_PRESSED) {
            say("sensor pressed: %s", w->level->bodies[index]->name);
        }
    }
}

// The ball knows only the terrain. Chipmunk has it bounce off the bodies.
static void step_bodies(world *w, controls wanted, double seconds)
{
    w->ball.gravity.y = w->gravity * w->meter;
    gw_step_ball(w->terrain, &w->ball, seconds);
    cpVect velocity = in_meters(w, w->ball.velocity);
    cpBodySetPosition(w->ball_body,
                      cpvsub(in_meters(w, w->ball.position), cpvmult(velocity, seconds)));
    cpBodySetVelocity(w->ball_body, cpv(velocity.x, velocity.y - w->gravity * seconds));
    if (w->is_top_down) {
        walk_player(&w->player, w->terrain, wanted, seconds);
    } else {
        drive(&w->vehicle, &w->player, w->placed, w->level, wanted, seconds);
    }
    if (!w->is_top_down && w->vehicle.chassis == 0) {
        steer_player(&w->player, w->terrain, wanted, seconds);
    }
    steer_enemies(w, seconds);
    step_mechanisms(w, seconds);
    cpSpaceStep(w->space, seconds);
    if (!cpvnear(cpBodyGetVelocity(w->ball_body), velocity, 1e-6)) {
        w->ball.velocity = in_pixels(w, cpBodyGetVelocity(w->ball_body));
    }
    cpSpaceEachBody(w->space, limit_speed, NULL);
}

// An enemy that touches the player sends everyone back to where they began.
static void touch_enemies(world *w)
{
    bool is_caught = false;
    for (int i = 0; i < w->chase.enemy_count; i++) {
        is_caught |= cpvnear(cpBodyGetPosition(w->chase.enemies[i].body),
                             cpBodyGetPosition(w->player.body), ENEMY_RADIUS + PLAYER_WIDTH / 2);
    }
    if (is_caught) {
        say("player caught");
        return_player(w);
    }
    for (int i = 0; i < w->chase.enemy_count; i++) {
        enemy *e = &w->chase.enemies[i];
        if (is_caught || has_fallen(w, enemy_position(w, e).y)) {
            return_enemy(w, e);
        }
    }
}

void step_world(world *w, controls wanted)
{
    guide_enemies(w);
    for (int i = 0; i < SUBSTEPS; i++) {
        step_bodies(w, wanted, STEP_SECONDS / SUBSTEPS);
    }
    w->seconds += STEP_SECONDS;
    touch_entities(w);
    touch_enemies(w);
    if (w->player.is_dead || has_fallen(w, player_position(w).y)) {
        say("player lost");
        return_player(w);
    }
    if (w->ball.dead || has_fallen(w, w->ball.position.y)) {
        return_ball(w);
    }
    for (int i = w->level->body_count; !w->grip && i < gw_terrain_body_count(w->terrain); i++) {
        cpBody *part = gw_chipmunk_body(w->placed, i);
        if (part && has_fallen(w, cpBodyGetPosition(part).y * w->meter)) {
            gw_chipmunk_remove_body(w->placed, part);
        }
    }
}

static void offer_to_hand(cpShape *shape, cpVect point, cpFloat distance, cpVect gradient,
                          void *found)
{
    (void)point;
    (void)distance;
    (void)gradient;
    if (gw_chipmunk_source(shape) && cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_DYNAMIC) {
        *(cpBody **)found = cpShapeGetBody(shape);
    }
}

bool grab(world *w, gw_vec2 point)
{
    cpBody *body = NULL;
    cpSpacePointQuery(w->space, in_meters(w, point), 0.1, CP_SHAPE_FILTER_ALL, offer_to_hand,
                      &body);
    if (body) {
        let_go(w);
        drag(w, point);
        w->grip =
            cpSpaceAddConstraint(w->space, cpPivotJointNew(w->hand, body, in_meters(w, point)));
        cpConstraintSetMaxForce(w->grip, 20 * GRAVITY * cpBodyGetMass(body));
        cpConstraintSetErrorBias(w->grip, pow(0.8, 60));
    }
    return body != NULL;
}

void drag(world *w, gw_vec2 point)
{
    cpBodySetPosition(w->hand, in_meters(w, point));
}

void let_go(world *w)
{
    if (w->grip) {
        cpSpaceRemoveConstraint(w->space, w->grip);
        cpConstraintFree(w->grip);
        w->grip = NULL;
    }
}
