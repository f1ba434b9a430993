// Each of a level's joints, as one of Box2D's.
#include "placed.h"

#define SHORTEST 0.005F             // metres; of a distance joint
#define WIDEST_SWING (1.88 * B2_PI) // between a hinge's limits; 3.1.0 asserts at 1.9 pi

// What all the definitions have in common, which is under the same names but in no shared struct.
#define JOIN(made, placed, joint)                                                                  \
    ((made).bodyIdA = gw_box2d3_body(placed, (joint)->base),                                       \
     (made).bodyIdB = gw_box2d3_body(placed, (joint)->mover),                                      \
     (made).localAnchorA = to_box2d((joint)->on_base),                                             \
     (made).localAnchorB = to_box2d((joint)->on_mover),                                            \
     (made).collideConnected = (joint)->collide)

// And all but a weld's.
#define TUNE(made, joint)                                                                          \
    ((made).enableSpring = (joint)->hertz > 0, (made).hertz = (float)(joint)->hertz,               \
     (made).dampingRatio = (float)(joint)->damping_ratio,                                          \
     (made).enableLimit = (joint)->has_limits, (made).enableMotor = (joint)->has_motor,            \
     (made).motorSpeed = (float)(joint)->motor_speed)

// Without a spring it is rigid, whatever its limits. One of no frequency leaves it slack.
static b2JointId make_distance(const gw_box2d3_level *placed, const gw_physics_joint *joint)
{
    b2DistanceJointDef made = b2DefaultDistanceJointDef();
    JOIN(made, placed, joint);
    TUNE(made, joint);
    made.enableSpring = joint->min < joint->max;
    made.length = b2MaxFloat((float)(made.enableSpring ? joint->length : joint->min),
                             SHORTEST * b2GetLengthUnitsPerMeter());
    made.minLength = (float)joint->min;
    made.maxLength = (float)joint->max;
    return b2CreateDistanceJoint(placed->world, &made);
}

// Box2D wraps a hinge's angle at half a turn from the reference, so that goes midway between the
// limits. A wider swing is cut short at its further limit, or has none if both are over half a
// turn.
static b2JointId make_hinge(const gw_box2d3_level *placed, const gw_physics_joint *joint)
{
    b2RevoluteJointDef made = b2DefaultRevoluteJointDef();
    JOIN(made, placed, joint);
    TUNE(made, joint);
    made.maxMotorTorque = (float)joint->motor_strength;
    made.enableLimit = joint->has_limits && fmin(-joint->min, joint->max) <= B2_PI;
    if (made.enableLimit) {
        double swing = fmin(joint->max - joint->min, WIDEST_SWING);
        double middle = -joint->min < joint->max ? joint->min + swing / 2 : joint->max - swing / 2;
        made.referenceAngle = b2UnwindAngle((float)middle);
        made.targetAngle = -made.referenceAngle;
        made.lowerAngle = (float)(-swing / 2);
        made.upperAngle = (float)(swing / 2);
    }
    return b2CreateRevoluteJoint(placed->world, &made);
}

static b2JointId make_weld(const gw_box2d3_level *placed, const gw_physics_joint *joint)
{
    b2WeldJointDef made = b2DefaultWeldJointDef();
    JOIN(made, placed, joint);
    made.angularHertz = (float)joint->hertz;
    made.angularDampingRatio = (float)joint->damping_ratio;
    return b2CreateWeldJoint(placed->world, &made);
}

static b2JointId make_slider(const gw_box2d3_level *placed, const gw_physics_joint *joint)
{
    b2PrismaticJointDef made = b2DefaultPrismaticJointDef();
    JOIN(made, placed, joint);
    TUNE(made, joint);
    made.localAxisA = to_box2d(joint->axis);
    made.lowerTranslation = (float)joint->min;
    made.upperTranslation = (float)joint->max;
    made.maxMotorForce = (float)joint->motor_strength;
    return b2CreatePrismaticJoint(placed->world, &made);
}

static b2JointId make_wheel(const gw_box2d3_level *placed, const gw_physics_joint *joint)
{
    b2WheelJointDef made = b2DefaultWheelJointDef();
    JOIN(made, placed, joint);
    TUNE(made, joint);
    made.localAxisA = to_box2d(joint->axis);
    made.lowerTranslation = (float)joint->min;
    made.upperTranslation = (float)joint->max;
    made.maxMotorTorque = (float)joint->motor_strength;
    return b2CreateWheelJoint(placed->world, &made);
}

b2JointId gw_box2d3_make_joint(const gw_box2d3_level *placed, const gw_physics_joint *joint)
{
    b2BodyId base = gw_box2d3_body(placed, joint->base);
    b2BodyId mover = gw_box2d3_body(placed, joint->mover);
    if (joint->gone || B2_IS_NULL(base) || B2_IS_NULL(mover) ||
        b2Body_GetType(mover) != b2_dynamicBody) {
        return b2_nullJointId; // there is nothing to hold
    }
    switch (joint->type) {
    case GW_JOINT_HINGE:
        return make_hinge(placed, joint);
    case GW_JOINT_WELD:
        return make_weld(placed, joint);
    case GW_JOINT_SLIDER:
        return make_slider(placed, joint);
    case GW_JOINT_WHEEL:
        return make_wheel(placed, joint);
    default:
        return make_distance(placed, joint);
    }
}

void gw_box2d3_remove_joint(gw_box2d3_level *placed, int index)
{
    if (b2Joint_IsValid(placed->joints[index])) {
        b2DestroyJoint(placed->joints[index]);
    }
    placed->joints[index] = b2_nullJointId;
}

b2JointId gw_box2d3_joint(const gw_box2d3_level *placed, int index)
{
    bool exists = index >= 0 && index < placed->physics->joint_count &&
                  b2Joint_IsValid(placed->joints[index]);
    return exists ? placed->joints[index] : b2_nullJointId;
}
