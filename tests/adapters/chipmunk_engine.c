#include "engine.h"

#include <groundwork/chipmunk.h>

#include <stdlib.h>

struct engine {
    cpSpace *space;
    gw_chipmunk_level *levels[4], *last;
    int count;
    cpBody *taken;
    double step;
};

const bool engine_uses_floats = false;

engine *open_engine(gw_vec2 gravity)
{
    engine *world = cpcalloc(1, sizeof *world);
    world->space = gw_chipmunk_new_space();
    cpSpaceSetGravity(world->space, cpv(gravity.x, gravity.y));
    cpSpaceSetCollisionSlop(world->space, 0.005);
    cpSpaceSetIterations(world->space, 20);
    world->step = 1.0 / 240;
    return world;
}

void expect_fast_bodies(engine *world)
{
    world->step = 1.0 / 4800;
}

static void count_body(cpBody *body, void *count)
{
    *(int *)count += body != NULL;
}

static void count_shape(cpShape *shape, void *count)
{
    *(int *)count += shape != NULL;
}

static void count_joint(cpConstraint *joint, void *count)
{
    *(int *)count += joint != NULL;
}

int close_engine(engine *world)
{
    while (world->count > 0) {
        gw_chipmunk_remove_level(world->levels[--world->count]);
    }
    int left = 0;
    cpSpaceEachBody(world->space, count_body, &left);
    cpSpaceEachShape(world->space, count_shape, &left);
    cpSpaceEachConstraint(world->space, count_joint, &left);
    cpSpaceFree(world->space);
    free(world);
    return left;
}

bool add_level(engine *world, const gw_level *level, const gw_physics_options *options,
               gw_error *error)
{
    world->last = gw_chipmunk_add_level(world->space, level, options, error);
    return (world->levels[world->count++] = world->last) != NULL;
}

void simulate(engine *world, double seconds)
{
    for (long step = lround(seconds / world->step); step > 0; step--) {
        note_events(gw_chipmunk_step_mechanisms(world->last, world->step));
        cpSpaceStep(world->space, world->step);
    }
}

void resume(engine *world)
{
    gw_chipmunk_level **earlier = &world->levels[world->count - 2];
    gw_chipmunk_resume(world->last, *earlier);
    gw_chipmunk_remove_level(*earlier);
    *earlier = NULL;
}

void apply_edit(engine *world, const gw_edit_report *report)
{
    gw_chipmunk_apply_edit(world->last, report, &world->taken, NULL);
}

static cpBody *body_of(engine *world, int index)
{
    return index == GW_TAKEN_GROUND ? world->taken : gw_chipmunk_body(world->last, index);
}

motion motion_of(engine *world, int body)
{
    const cpBody *found = body_of(world, body);
    cpVect position = cpBodyGetPosition(found);
    cpVect velocity = cpBodyGetVelocity(found);
    return (motion){{position.x, position.y},
                    {velocity.x, velocity.y},
                    cpBodyGetAngle(found),
                    cpBodyGetAngularVelocity(found),
                    cpBodyGetMass(found)};
}

void set_velocity(engine *world, int body, gw_vec2 velocity)
{
    cpBodySetVelocity(body_of(world, body), cpv(velocity.x, velocity.y));
}

static void note_contact(cpBody *body, cpArbiter *arbiter, void *source)
{
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    if (cpShapeGetBody(own) == body) {
        *(const gw_shape_source **)source = gw_chipmunk_source(other);
    }
}

const gw_shape_source *touched_by(engine *world, int body)
{
    const gw_shape_source *source = NULL;
    cpBodyEachArbiter(body_of(world, body), note_contact, &source);
    return source;
}

gw_mechanisms *mechanisms_of(engine *world)
{
    return gw_chipmunk_mechanisms(world->last);
}

gw_vec2 level_point(engine *world, gw_vec2 point)
{
    return gw_chipmunk_level_point(world->last, cpv(point.x, point.y));
}

bool has_joint(engine *world, int index)
{
    return gw_chipmunk_joint(world->last, index) != NULL;
}

void remove_body(engine *world, int body)
{
    gw_chipmunk_remove_body(world->last, body_of(world, body));
}

gw_edit_report *blast(engine *world, gw_brush brush, gw_error *error)
{
    return gw_chipmunk_blast(world->last, brush, error);
}

void track_bodies(engine *world)
{
    gw_chipmunk_track_bodies(world->last);
}

bool has_body(engine *world, int index)
{
    return body_of(world, index) != NULL;
}

void set_spin(engine *world, int body, double spin)
{
    cpBodySetAngularVelocity(body_of(world, body), spin);
}
