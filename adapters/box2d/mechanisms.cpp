// Tells the mechanisms what the world is doing, and carries out their events.
#include "placed.h"

namespace
{

bool is_touched(b2Body *sensor)
{
    for (b2ContactEdge *edge = sensor ? sensor->GetContactList() : nullptr; edge;
         edge = edge->next) {
        b2Contact *contact = edge->contact;
        bool both_sense = contact->GetFixtureA()->IsSensor() && contact->GetFixtureB()->IsSensor();
        if (contact->IsTouching() && !both_sense && edge->other->GetType() == b2_dynamicBody) {
            return true;
        }
    }
    return false;
}

double force_on(const placed_joint &slot, double step)
{
    b2Vec2 sum = b2Vec2_zero;
    for (const b2Joint *part : {slot.joint, slot.spring}) {
        // The direction of a force is not set until the joint has been solved once.
        if (part && step > 0) {
            sum += part->GetReactionForce(to_box2d(1 / step));
        }
    }
    return sum.Length();
}

void set_motor(b2Joint *joint, float speed)
{
    b2JointType type = joint ? joint->GetType() : e_unknownJoint;
    if (type == e_revoluteJoint) {
        static_cast<b2RevoluteJoint *>(joint)->SetMotorSpeed(speed);
    } else if (type == e_prismaticJoint) {
        static_cast<b2PrismaticJoint *>(joint)->SetMotorSpeed(speed);
    } else if (type == e_wheelJoint) {
        static_cast<b2WheelJoint *>(joint)->SetMotorSpeed(speed);
    }
}

void resume_body(gw_box2d_level *placed, b2Body *body, const b2Body *earlier)
{
    if (body && earlier) {
        body->SetTransform(earlier->GetPosition(), earlier->GetAngle());
        body->SetLinearVelocity(earlier->GetLinearVelocity());
        body->SetAngularVelocity(earlier->GetAngularVelocity());
    } else {
        gw_box2d_remove_body(placed, body);
    }
}

} // namespace

const gw_mechanism_events *gw_box2d_step_mechanisms(gw_box2d_level *placed, double seconds)
{
    const gw_physics &physics = *placed->physics;
    gw_mechanisms *mechanisms = placed->mechanisms.get();
    for (int i = 0; i < physics.trigger_count; i++) {
        if (is_touched(gw_box2d_body(placed, physics.triggers[i]->sensor))) {
            gw_touch_sensor(mechanisms, physics.triggers[i]->sensor);
        }
    }
    for (int i = 0; i < physics.joint_count; i++) {
        if (physics.joints[i]->break_force > 0) {
            gw_load_joint(mechanisms, i,
                          force_on(placed->joints[static_cast<size_t>(i)], placed->last_step));
        }
    }
    placed->last_step = seconds;
    const gw_mechanism_events *events = gw_step_mechanisms(mechanisms, seconds);
    for (int i = 0; i < events->count; i++) {
        const gw_mechanism_event &event = *events->items[i];
        if (event.type == GW_BODY_MOVES && gw_box2d_body(placed, event.index)) {
            b2Body *body = gw_box2d_body(placed, event.index);
            b2Vec2 way = to_box2d(event.position) - body->GetPosition();
            body->SetLinearVelocity(to_box2d(1 / seconds) * way);
        } else if (event.type == GW_MOTOR_CHANGES) {
            set_motor(gw_box2d_joint(placed, event.index), to_box2d(event.speed));
        } else if (event.type == GW_JOINT_BREAKS) {
            remove_box2d_joint(*placed, event.index);
        }
    }
    return events;
}

void gw_box2d_resume(gw_box2d_level *placed, const gw_box2d_level *earlier)
{
    const gw_mechanism_events *events =
        gw_resume_mechanisms(placed->mechanisms.get(), earlier->mechanisms.get());
    for (int i = 0; i < events->count; i++) {
        const gw_mechanism_event &event = *events->items[i];
        if (event.type == GW_JOINT_BREAKS) {
            remove_box2d_joint(*placed, event.index);
        } else if (event.type == GW_BODY_RESUMES) {
            resume_body(placed, gw_box2d_body(placed, event.index),
                        gw_box2d_body(earlier, event.earlier));
        }
    }
}

gw_mechanisms *gw_box2d_mechanisms(const gw_box2d_level *placed)
{
    return placed->mechanisms.get();
}
