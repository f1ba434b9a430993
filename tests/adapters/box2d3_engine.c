#include "engine.h"

#include <groundwork/box2d3.h>

#include <stdlib.h>

struct engine {
    b2WorldId id;
    gw_box2d3_level *levels[4], *last;
    int count;
    b2BodyId taken;
};

const bool engine_uses_floats = true;

static bool pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *context)
{
    const engine *world = context;
    bool collides = true;
    for (int i = 0; i < world->count; i++) {
        collides &= !world->levels[i] || gw_box2d3_pre_solve(a, b, manifold, world->levels[i]);
    }
    return collides;
}

engine *open_engine(gw_vec2 gravity)
{
    engine *world = calloc(1, sizeof *world);
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = (b2Vec2){(float)gravity.x, (float)gravity.y};
    world->id = b2CreateWorld(&definition);
    b2World_SetPreSolveCallback(world->id, pre_solve, world);
    return world;
}

void expect_fast_bodies(engine *world)
{
    (void)world;
}

int close_engine(engine *world)
{
    while (world->count > 0) {
        gw_box2d3_remove_level(world->levels[--world->count]);
    }
    b2Counters left = b2World_GetCounters(world->id);
    b2DestroyWorld(world->id);
    free(world);
    return left.bodyCount + left.shapeCount + left.jointCount;
}

bool add_level(engine *world, const gw_level *level, const gw_physics_options *options,
               gw_error *error)
{
    world->last = gw_box2d3_add_level(world->id, level, options, error);
    return (world->levels[world->count++] = world->last) != NULL;
}

void simulate(engine *world, double seconds)
{
    for (long step = lround(seconds * 60); step > 0; step--) {
        note_events(gw_box2d3_step_mechanisms(world->last, 1.0 / 60));
        b2World_Step(world->id, 1.0F / 60, 4);
    }
}

void resume(engine *world)
{
    gw_box2d3_level **earlier = &world->levels[world->count - 2];
    gw_box2d3_resume(world->last, *earlier);
    gw_box2d3_remove_level(*earlier);
    *earlier = NULL;
}

void apply_edit(engine *world, const gw_edit_report *report)
{
    gw_box2d3_apply_edit(world->last, report, &world->taken, NULL);
}

static b2BodyId body_of(engine *world, int index)
{
    return index == GW_TAKEN_GROUND ? world->taken : gw_box2d3_body(world->last, index);
}

motion motion_of(engine *world, int body)
{
    b2BodyId found = body_of(world, body);
    b2Transform pose = b2Body_GetTransform(found);
    b2Vec2 velocity = b2Body_GetLinearVelocity(found);
    return (motion){{pose.p.x, pose.p.y},
                    {velocity.x, velocity.y},
                    atan2f(pose.q.s, pose.q.c),
                    b2Body_GetAngularVelocity(found),
                    b2Body_GetMass(found)};
}

void set_velocity(engine *world, int body, gw_vec2 velocity)
{
    b2Body_SetLinearVelocity(body_of(world, body), (b2Vec2){(float)velocity.x, (float)velocity.y});
}

const gw_shape_source *touched_by(engine *world, int body)
{
    b2ContactData contact;
    b2BodyId own = body_of(world, body);
    if (b2Body_GetContactData(own, &contact, 1) == 0) {
        return NULL;
    }
    b2BodyId first = b2Shape_GetBody(contact.shapeIdA);
    return gw_box2d3_source(world->last,
                            B2_ID_EQUALS(first, own) ? contact.shapeIdB : contact.shapeIdA);
}

gw_mechanisms *mechanisms_of(engine *world)
{
    return gw_box2d3_mechanisms(world->last);
}

gw_vec2 level_point(engine *world, gw_vec2 point)
{
    return gw_box2d3_level_point(world->last, (b2Vec2){(float)point.x, (float)point.y});
}

bool has_joint(engine *world, int index)
{
    return b2Joint_IsValid(gw_box2d3_joint(world->last, index));
}

void remove_body(engine *world, int body)
{
    gw_box2d3_remove_body(world->last, body_of(world, body));
}

gw_edit_report *blast(engine *world, gw_brush brush, gw_error *error)
{
    return gw_box2d3_blast(world->last, brush, error);
}

void track_bodies(engine *world)
{
    gw_box2d3_track_bodies(world->last);
}

bool has_body(engine *world, int index)
{
    return b2Body_IsValid(body_of(world, index));
}

void set_spin(engine *world, int body, double spin)
{
    b2Body_SetAngularVelocity(body_of(world, body), (float)spin);
}
