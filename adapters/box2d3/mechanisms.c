// Tells the mechanisms what the world is doing, and carries out their events.
#include "placed.h"

static bool has_visitor(gw_box2d3_level *placed, b2ShapeId sensor)
{
    table *scratch = &placed->scratch;
    gw_box2d3_reserve(scratch, b2Shape_GetSensorCapacity(sensor), sizeof(b2ShapeId));
    const b2ShapeId *visitors = scratch->items;
    int count = b2Shape_GetSensorOverlaps(sensor, scratch->items, scratch->capacity);
    for (int i = 0; i < count; i++) {
        // One may have been destroyed since the world stepped.
        if (b2Shape_IsValid(visitors[i]) && !b2Shape_IsSensor(visitors[i]) &&
            b2Body_GetType(b2Shape_GetBody(visitors[i])) == b2_dynamicBody) {
            return true;
        }
    }
    return false;
}

static bool is_touched(gw_box2d3_level *placed, int sensor)
{
    const placed_part *part = part_at(&placed->bodies, sensor);
    for (int i = 0; placed->physics->bodies[sensor]->sensor && i < part->collider_count; i++) {
        if (has_visitor(placed, part->colliders[i].shape)) {
            return true;
        }
    }
    return false;
}

static void move_body(b2BodyId body, gw_vec2 position, double seconds)
{
    if (B2_IS_NON_NULL(body)) {
        b2Vec2 way = b2Sub(to_box2d(position), b2Body_GetPosition(body));
        b2Body_SetLinearVelocity(body, b2MulSV((float)(1 / seconds), way));
    }
}

static void set_motor(b2JointId joint, float speed)
{
    if (B2_IS_NULL(joint)) {
        return;
    }
    if (b2Joint_GetType(joint) == b2_revoluteJoint) {
        b2RevoluteJoint_SetMotorSpeed(joint, speed);
    } else if (b2Joint_GetType(joint) == b2_prismaticJoint) {
        b2PrismaticJoint_SetMotorSpeed(joint, speed);
    } else {
        b2WheelJoint_SetMotorSpeed(joint, speed);
    }
    b2Joint_WakeBodies(joint);
}

const gw_mechanism_events *gw_box2d3_step_mechanisms(gw_box2d3_level *placed, double seconds)
{
    const gw_physics *physics = placed->physics;
    for (int i = 0; i < physics->trigger_count; i++) {
        if (is_touched(placed, physics->triggers[i]->sensor)) {
            gw_touch_sensor(placed->mechanisms, physics->triggers[i]->sensor);
        }
    }
    for (int i = 0; i < physics->joint_count; i++) {
        if (physics->joints[i]->break_force > 0 && b2Joint_IsValid(placed->joints[i])) {
            b2Vec2 force = b2Joint_GetConstraintForce(placed->joints[i]);
            gw_load_joint(placed->mechanisms, i, b2Length(force));
        }
    }
    const gw_mechanism_events *events = gw_step_mechanisms(placed->mechanisms, seconds);
    for (int i = 0; i < events->count; i++) {
        const gw_mechanism_event *event = events->items[i];
        if (event->type == GW_BODY_MOVES) {
            move_body(gw_box2d3_body(placed, event->index), event->position, seconds);
        } else if (event->type == GW_MOTOR_CHANGES) {
            set_motor(gw_box2d3_joint(placed, event->index), (float)event->speed);
        } else if (event->type == GW_JOINT_BREAKS) {
            gw_box2d3_remove_joint(placed, event->index);
        }
    }
    return events;
}

static void resume_body(gw_box2d3_level *placed, b2BodyId body, b2BodyId earlier)
{
    if (B2_IS_NULL(earlier)) {
        gw_box2d3_remove_body(placed, body);
    } else if (B2_IS_NON_NULL(body)) {
        b2Body_SetTransform(body, b2Body_GetPosition(earlier), b2Body_GetRotation(earlier));
        b2Body_SetLinearVelocity(body, b2Body_GetLinearVelocity(earlier));
        b2Body_SetAngularVelocity(body, b2Body_GetAngularVelocity(earlier));
    }
}

void gw_box2d3_resume(gw_box2d3_level *placed, const gw_box2d3_level *earlier)
{
    const gw_mechanism_events *events =
        gw_resume_mechanisms(placed->mechanisms, earlier->mechanisms);
    for (int i = 0; i < events->count; i++) {
        const gw_mechanism_event *event = events->items[i];
        if (event->type == GW_JOINT_BREAKS) {
            gw_box2d3_remove_joint(placed, event->index);
        } else if (event->type == GW_BODY_RESUMES) {
            resume_body(placed, gw_box2d3_body(placed, event->index),
                        gw_box2d3_body(earlier, event->earlier));
        }
    }
}

gw_mechanisms *gw_box2d3_mechanisms(const gw_box2d3_level *placed)
{
    return placed->mechanisms;
}
