// The player has no friction. Its speed along the ground is steered instead, at a rate that the
// ground's friction sets, so it neither sticks to walls nor creeps down slopes.
#include "player.h"

#define RUN_SPEED 7.5
#define FIRM_GRIP 60.0 // the most by which its speed changes in a second
#define JUMP_HEIGHT 3.2
#define STEEPEST_FLOOR 0.55 // the least upward part of a normal that it can stand on
#define GRACE 0.1           // seconds by which a jump may be early or late

typedef struct footing {
    const gw_terrain *terrain;
    double gravity;
    const gw_material *floor; // NULL in the air
    cpVect normal, velocity;
    double drag;
    bool is_stuck, is_deadly;
} footing;

player make_player(cpSpace *space, cpShapeFilter filter)
{
    player made = {
        .body = cpSpaceAddBody(space, cpBodyNew(0.7, INFINITY)), .filter = filter, .facing = 1};
    cpVect half = cpv(0, (PLAYER_HEIGHT - PLAYER_WIDTH) / 2);
    made.shape =
        cpSpaceAddShape(space, cpSegmentShapeNew(made.body, cpvneg(half), half, PLAYER_WIDTH / 2));
    cpShapeSetFilter(made.shape, filter);
    return made;
}

void put_player(player *p, cpVect position)
{
    cpBodySetPosition(p->body, position);
    cpBodySetVelocity(p->body, cpvzero);
    p->is_dead = false;
    p->won_at = -1;
}

static const gw_material *feel(footing *feet, const cpShape *shape)
{
    const gw_shape_source *source = gw_chipmunk_source(shape);
    const gw_material *material =
        source ? gw_get_terrain_material(feet->terrain, source->material) : NULL;
    if (material) {
        feet->drag = fmax(feet->drag, material->drag);
        feet->is_stuck |= material->sticky;
        feet->is_deadly |= material->deadly;
    }
    return material;
}

static void feel_contact(cpBody *body, cpArbiter *arbiter, void *context)
{
    footing *feet = context;
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    (void)own;
    const gw_material *material = feel(feet, other);
    cpVect normal = cpvneg(cpArbiterGetNormal(arbiter));
    if (material && normal.y < fmin(-STEEPEST_FLOOR, feet->normal.y)) {
        feet->floor = material;
        feet->normal = normal;
        feet->velocity =
            cpBodyGetVelocityAtWorldPoint(cpShapeGetBody(other), cpBodyGetPosition(body));
    }
}

static void feel_sensor(cpShape *shape, cpContactPointSet *points, void *feet)
{
    (void)points;
    if (cpShapeGetSensor(shape)) {
        feel(feet, shape);
    }
}

static footing feel_surroundings(player *p, const gw_terrain *terrain)
{
    cpSpace *space = cpBodyGetSpace(p->body);
    footing feet = {.terrain = terrain, .gravity = cpSpaceGetGravity(space).y};
    cpBodyEachArbiter(p->body, feel_contact, &feet);
    cpSpaceShapeQuery(space, p->shape, feel_sensor, &feet);
    p->is_dead |= feet.is_deadly;
    return feet;
}

static double top_speed(const footing *feet)
{
    return RUN_SPEED / (1 + feet->drag / 2) * (feet->is_stuck ? 0.3 : 1);
}

void walk_player(player *p, const gw_terrain *terrain, controls wanted, double seconds)
{
    footing feet = feel_surroundings(p, terrain);
    p->facing = wanted.run != 0 ? wanted.run : p->facing;
    p->airborne = 0;
    cpVect goal = cpvmult(cpvnormalize(cpv(wanted.run, wanted.down)), top_speed(&feet));
    cpBodySetVelocity(p->body, cpvlerpconst(cpBodyGetVelocity(p->body), goal, FIRM_GRIP * seconds));
}

static cpVect run(const footing *feet, cpVect velocity, int way, double seconds)
{
    cpVect along = feet->floor ? cpvperp(feet->normal) : cpv(1, 0);
    double grip = feet->floor ? clamped(feet->floor->friction * 100, 5, FIRM_GRIP) : 25;
    double speed = cpvdot(cpvsub(velocity, feet->velocity), along);
    double wanted = way * top_speed(feet);
    double change = clamped(wanted - speed, -grip * seconds, grip * seconds);
    if (feet->floor && feet->floor->friction > 0.1) {
        change -= feet->gravity * along.y * seconds;
    }
    return cpvadd(velocity, cpvmult(along, change));
}

void steer_player(player *p, const gw_terrain *terrain, controls wanted, double seconds)
{
    footing feet = feel_surroundings(p, terrain);
    p->facing = wanted.run != 0 ? wanted.run : p->facing;
    p->airborne = feet.floor && !p->is_rising ? 0 : p->airborne + seconds;
    p->jump_wish = wanted.jump && !p->was_jumping ? GRACE : p->jump_wish - seconds;
    p->was_jumping = wanted.jump;

    cpVect velocity = run(&feet, cpBodyGetVelocity(p->body), wanted.run, seconds);
    if (feet.is_stuck && !feet.floor && velocity.y > 0) {
        velocity.y = -feet.gravity * seconds; // it clings to a sticky wall, and can jump from there
        p->airborne = 0;
    }
    if (p->jump_wish > 0 && p->airborne < GRACE) {
        velocity.y =
            fmin(velocity.y, -sqrt(2 * feet.gravity * JUMP_HEIGHT * (feet.is_stuck ? 0.4 : 1)));
        p->jump_wish = 0;
        p->airborne = GRACE;
        p->is_rising = true;
    } else if (p->is_rising && !wanted.jump) {
        velocity.y += 1.5 * feet.gravity * seconds;
    }
    p->is_rising = p->is_rising && velocity.y < 0;
    cpBodySetVelocity(p->body, velocity);
}
