// Each of a level's joints, as one of Box2D's.
#include "placed.h"

namespace
{

struct joiner {
    const gw_box2d_level &placed;
    const gw_physics_joint &joint;

    template <typename definition> b2Joint *create(definition made) const
    {
        made.bodyA = gw_box2d_body(&placed, joint.base);
        made.bodyB = gw_box2d_body(&placed, joint.mover);
        made.localAnchorA = to_box2d(joint.on_base);
        made.localAnchorB = to_box2d(joint.on_mover);
        made.collideConnected = joint.collide;
        return placed.world->CreateJoint(&made);
    }

    template <typename definition> definition with_spring() const
    {
        definition made;
        made.stiffness = to_box2d(joint.stiffness);
        made.damping = to_box2d(joint.damping);
        return made;
    }

    template <typename definition> void set_motor(definition &made) const
    {
        made.enableLimit = joint.has_limits;
        made.enableMotor = joint.has_motor;
        made.motorSpeed = to_box2d(joint.motor_speed);
    }

    template <typename definition> void set_axis(definition &made) const
    {
        made.localAxisA = to_box2d(joint.axis);
        made.lowerTranslation = to_box2d(joint.min);
        made.upperTranslation = to_box2d(joint.max);
    }

    b2Joint *distance() const
    {
        auto made = with_spring<b2DistanceJointDef>();
        made.length = to_box2d(joint.min == joint.max ? joint.min : joint.length);
        made.minLength = to_box2d(joint.min);
        made.maxLength = to_box2d(joint.max);
        return create(made);
    }

    b2Joint *hinge() const
    {
        b2RevoluteJointDef made;
        set_motor(made);
        made.lowerAngle = to_box2d(joint.min);
        made.upperAngle = to_box2d(joint.max);
        made.maxMotorTorque = to_box2d(joint.motor_strength);
        return create(made);
    }

    b2Joint *weld() const
    {
        return create(with_spring<b2WeldJointDef>());
    }

    b2Joint *slider() const
    {
        b2PrismaticJointDef made;
        set_motor(made);
        set_axis(made);
        made.maxMotorForce = to_box2d(joint.motor_strength);
        return create(made);
    }

    b2Joint *wheel() const
    {
        auto made = with_spring<b2WheelJointDef>();
        set_motor(made);
        set_axis(made);
        made.maxMotorTorque = to_box2d(joint.motor_strength);
        return create(made);
    }
};

} // namespace

placed_joint make_box2d_joint(const gw_box2d_level &placed, const gw_physics_joint &joint)
{
    if (joint.gone || !gw_box2d_body(&placed, joint.base) || !gw_box2d_body(&placed, joint.mover)) {
        return {};
    }
    joiner work{placed, joint};
    switch (joint.type) {
    case GW_JOINT_HINGE:
        return {work.hinge(), joint.stiffness > 0 ? work.weld() : nullptr};
    case GW_JOINT_WELD:
        return {work.weld(), nullptr};
    case GW_JOINT_SLIDER:
        return {work.slider(), nullptr};
    case GW_JOINT_WHEEL:
        return {work.wheel(), nullptr};
    default:
        return {work.distance(), nullptr};
    }
}

void remove_box2d_joint(gw_box2d_level &placed, int index)
{
    placed_joint &slot = placed.joints[static_cast<size_t>(index)];
    for (b2Joint *part : {slot.joint, slot.spring}) {
        if (part) {
            placed.world->DestroyJoint(part);
        }
    }
    slot = {};
}

b2Joint *gw_box2d_joint(const gw_box2d_level *placed, int index)
{
    auto slot = static_cast<size_t>(index);
    return slot < placed->joints.size() ? placed->joints[slot].joint : nullptr;
}
