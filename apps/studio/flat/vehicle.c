#include "vehicle.h"

#define REACH 2.0         // from the player to a chassis
#define TOP_SPEED 7.0     // of a wheel's rim, where its motor was drawn at rest
#define THROTTLE_RATE 2.0 // each second; a sudden start or stop would flip a light car

// A circle on a hinge is a wheel without suspension.
static bool is_driven_wheel(const gw_physics *physics, const gw_physics_joint *joint)
{
    const gw_physics_body *wheel = physics->bodies[joint->mover];
    bool is_round = wheel->shape_count == 1 && wheel->shapes[0]->type == GW_PHYSICS_CIRCLE;
    return joint->has_motor && physics->bodies[joint->base]->type == GW_BODY_DYNAMIC &&
           (joint->type == GW_JOINT_WHEEL || (joint->type == GW_JOINT_HINGE && is_round));
}

static void include_shape(cpBody *body, cpShape *shape, void *box)
{
    (void)body;
    *(cpBB *)box = cpBBMerge(*(cpBB *)box, cpShapeGetBB(shape));
}

static cpBB box_of(cpBody *body)
{
    cpBB box = cpBBNewForCircle(cpBodyGetPosition(body), 0);
    cpBodyEachShape(body, include_shape, &box);
    return box;
}

int vehicle_near(const player *p, const gw_chipmunk_level *placed)
{
    const gw_physics *physics = gw_chipmunk_physics(placed);
    cpVect at = cpBodyGetPosition(p->body);
    int nearest = 0;
    double least = REACH;
    for (int i = 0; i < physics->joint_count; i++) {
        const gw_physics_joint *joint = physics->joints[i];
        if (is_driven_wheel(physics, joint) && gw_chipmunk_joint(placed, i) &&
            gw_chipmunk_body(placed, joint->base)) {
            double gap =
                cpvdist(at, cpBBClampVect(box_of(gw_chipmunk_body(placed, joint->base)), at));
            nearest = gap < least ? joint->base : nearest;
            least = fmin(gap, least);
        }
    }
    return nearest;
}

static void set_motors(const vehicle *v, gw_chipmunk_level *placed, const gw_level *level)
{
    const gw_physics *physics = gw_chipmunk_physics(placed);
    for (int i = 0; i < physics->joint_count; i++) {
        const gw_physics_joint *joint = physics->joints[i];
        if (joint->base == v->chassis && is_driven_wheel(physics, joint)) {
            gw_bounds wheel = gw_body_bounds(level->bodies[joint->mover]);
            double radius = fmax((wheel.max.x - wheel.min.x) / 2 / level->pixels_per_meter, 0.01);
            double drawn = fabs(level->joints[i]->motor);
            gw_set_motor(gw_chipmunk_mechanisms(placed), i,
                         v->throttle * (drawn > 0 ? drawn : TOP_SPEED / radius));
        }
    }
}

void get_out(vehicle *v, player *p, gw_chipmunk_level *placed, const gw_level *level)
{
    if (v->chassis != 0) {
        v->throttle = 0;
        set_motors(v, placed, level);
        cpBody *chassis = gw_chipmunk_body(placed, v->chassis);
        cpBB box = box_of(chassis ? chassis : p->body);
        cpBodySetPosition(p->body, cpv(cpBBCenter(box).x, box.b - PLAYER_HEIGHT / 2));
        v->chassis = 0;
    }
    cpShapeSetFilter(p->shape, p->filter);
}

// The driver sits at the top of the chassis as it was drawn, and collides with nothing.
static void seat_player(const vehicle *v, player *p, const gw_chipmunk_level *placed,
                        const gw_level *level)
{
    const gw_body *drawn = level->bodies[v->chassis];
    cpBody *chassis = gw_chipmunk_body(placed, v->chassis);
    double top = (gw_body_bounds(drawn).min.y - drawn->origin.y) / level->pixels_per_meter;
    cpVect seat = cpv(-PLAYER_WIDTH / 2, top - PLAYER_HEIGHT / 6);
    cpBodySetPosition(p->body, cpBodyLocalToWorld(chassis, seat));
    cpBodySetVelocity(p->body, cpBodyGetVelocityAtLocalPoint(chassis, seat));
    cpShapeSetFilter(p->shape, CP_SHAPE_FILTER_NONE);
    p->airborne = 1; // so that its legs rest
}

void drive(vehicle *v, player *p, gw_chipmunk_level *placed, const gw_level *level, controls wanted,
           double seconds)
{
    if (v->chassis == 0 && wanted.down > 0 && !wanted.jump) {
        *v = (vehicle){vehicle_near(p, placed), 0};
        if (v->chassis != 0) {
            say("driving %s", level->bodies[v->chassis]->name);
        }
    }
    if (v->chassis != 0 && (wanted.jump || !gw_chipmunk_body(placed, v->chassis))) {
        get_out(v, p, placed, level);
        say("on foot");
    } else if (v->chassis != 0) {
        double most = THROTTLE_RATE * seconds;
        v->throttle += clamped(wanted.run - v->throttle, -most, most);
        p->facing = wanted.run != 0 ? wanted.run : p->facing;
        set_motors(v, placed, level);
        seat_player(v, p, placed, level);
    }
}
