// Bodies as they come, change their shapes and go.
#include "placed.h"

#include <stdlib.h>

static b2BodyId make_body(b2WorldId world, const gw_physics_body *source)
{
    static const b2BodyType types[] = {b2_staticBody, b2_kinematicBody, b2_dynamicBody};
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = types[source->type];
    definition.position = to_box2d(source->position);
    // b2MakeRot is only within a thousandth, which would show at the far end of a level.
    definition.rotation = (b2Rot){(float)cos(source->angle), (float)sin(source->angle)};
    definition.isBullet = source->bullet;
    definition.fixedRotation = source->fixed_rotation;
    definition.allowFastRotation =
        source->shape_count == 1 && source->shapes[0]->type == GW_PHYSICS_CIRCLE;
    return b2CreateBody(world, &definition);
}

// Gives the part's body the source's shapes and mass, and its parent's motion.
static bool shape_body(gw_box2d3_level *placed, const gw_physics_body *source, placed_part *part)
{
    b2BodyId parent = gw_box2d3_body(placed, source->parent);
    bool inherits = B2_IS_NON_NULL(parent) && source->type != GW_BODY_STATIC;
    b2Vec2 center = b2Body_GetWorldPoint(part->body, to_box2d(source->center));
    b2Vec2 velocity = inherits ? b2Body_GetWorldPointVelocity(parent, center) : b2Vec2_zero;
    gw_box2d3_remove_shapes(part);
    bool ok = gw_box2d3_add_shapes(placed, source, part);
    if (source->type != GW_BODY_STATIC) {
        b2Body_ApplyMassFromShapes(part->body); // which also measures it for continuous collision
    }
    if (source->type == GW_BODY_DYNAMIC) {
        float inertia = source->fixed_rotation ? 0 : (float)source->inertia;
        b2Body_SetMassData(part->body,
                           (b2MassData){(float)source->mass, to_box2d(source->center), inertia});
    }
    if (inherits) {
        b2Body_SetAwake(part->body, true);
        b2Body_SetLinearVelocity(part->body, velocity);
        b2Body_SetAngularVelocity(part->body, b2Body_GetAngularVelocity(parent));
    }
    return ok;
}

bool gw_box2d3_set_body(gw_box2d3_level *placed, const gw_physics_body *source)
{
    bool is_taken = source->index == GW_TAKEN_GROUND;
    table *list = is_taken ? &placed->taken : &placed->bodies;
    int index = is_taken ? placed->taken_count : source->index;
    if (!gw_box2d3_reserve(list, index + 1, sizeof(placed_part))) {
        return false;
    }
    placed->taken_count += is_taken;
    placed_part *part = part_at(list, index);
    if (is_taken || source->parent != index) {
        gw_box2d3_clear_body(part);
        part->body = source->gone ? b2_nullBodyId : make_body(placed->world, source);
    }
    return B2_IS_NULL(part->body) || shape_body(placed, source, part);
}

// Box2D destroys a body's shapes and joints with it.
void gw_box2d3_clear_body(placed_part *part)
{
    if (B2_IS_NON_NULL(part->body)) {
        b2DestroyBody(part->body);
    }
    free(part->colliders);
    *part = (placed_part){.body = b2_nullBodyId};
}

void gw_box2d3_remove_body(gw_box2d3_level *placed, b2BodyId body)
{
    for (int i = 1; i < placed->bodies.capacity; i++) {
        if (B2_ID_EQUALS(part_at(&placed->bodies, i)->body, body)) {
            gw_box2d3_clear_body(part_at(&placed->bodies, i));
        }
    }
    for (int i = 0; i < placed->taken_count; i++) {
        placed_part *part = part_at(&placed->taken, i);
        if (B2_ID_EQUALS(part->body, body)) {
            placed_part *last = part_at(&placed->taken, --placed->taken_count);
            gw_box2d3_clear_body(part);
            *part = *last;
            *last = (placed_part){.body = b2_nullBodyId};
        }
    }
}

b2BodyId gw_box2d3_body(const gw_box2d3_level *placed, int index)
{
    bool exists = index >= 0 && index < placed->bodies.capacity;
    return exists ? part_at(&placed->bodies, index)->body : b2_nullBodyId;
}

void gw_box2d3_track_bodies(const gw_box2d3_level *placed)
{
    for (int i = 1; i < placed->bodies.capacity; i++) {
        b2BodyId body = gw_box2d3_body(placed, i);
        b2Transform at = B2_IS_NULL(body) ? b2Transform_identity : b2Body_GetTransform(body);
        gw_pose pose = {{at.p.x, at.p.y}, atan2((double)at.q.s, (double)at.q.c)};
        gw_track_body(placed->physics, i, B2_IS_NULL(body) ? NULL : &pose);
    }
}
