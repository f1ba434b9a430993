// Each of a level's joints, as one or more of Chipmunk's constraints.
#include "placed.h"

#define STRUT_LENGTH 100.0 // metres; of a wheel's spring, which must never close up

typedef struct joiner {
    gw_chipmunk_level *placed;
    const gw_physics_joint *joint;
    cpBody *base, *mover;
    cpVect on_base, on_mover; // in the bodies' frames
} joiner;

static cpConstraint *add(const joiner *work, joint_part part, cpConstraint *constraint)
{
    work->placed->joints[work->joint->index].parts[part] = constraint;
    cpConstraintSetCollideBodies(constraint, work->joint->collide);
    cpConstraintSetUserData(constraint, work->placed);
    return cpSpaceAddConstraint(work->placed->space, constraint);
}

static bool can_turn(const joiner *work)
{
    return isfinite(cpBodyGetMoment(work->base)) || isfinite(cpBodyGetMoment(work->mover));
}

// A point on the axis, in the base's frame.
static cpVect along_axis(const gw_physics_joint *joint, double travel)
{
    return cpvadd(to_chipmunk(joint->on_base), cpvmult(to_chipmunk(joint->axis), travel));
}

// The inverse of the least mass that a push at the anchor can meet.
static double give_at(const cpBody *body, cpVect anchor)
{
    return 1 / cpBodyGetMass(body) +
           cpvdistsq(anchor, cpBodyGetCenterOfGravity(body)) / cpBodyGetMoment(body);
}

// Chipmunk holds a spring's force for a whole step, so one that is too stiff overshoots further
// each time. This softens it until it swings by at most a radian a step.
static double stable_stiffness(const cpConstraint *spring, double stiffness, double give)
{
    double step = cpSpaceGetCurrentTimeStep(cpConstraintGetSpace(spring));
    return fmin(stiffness, 1 / (give * step * step));
}

static cpFloat spring_force(cpConstraint *spring, cpFloat length)
{
    double give = give_at(cpConstraintGetBodyA(spring), cpDampedSpringGetAnchorA(spring)) +
                  give_at(cpConstraintGetBodyB(spring), cpDampedSpringGetAnchorB(spring));
    return (cpDampedSpringGetRestLength(spring) - length) *
           stable_stiffness(spring, cpDampedSpringGetStiffness(spring), give);
}

static cpFloat spring_torque(cpConstraint *spring, cpFloat angle)
{
    double give = 1 / cpBodyGetMoment(cpConstraintGetBodyA(spring)) +
                  1 / cpBodyGetMoment(cpConstraintGetBodyB(spring));
    return (angle - cpDampedRotarySpringGetRestAngle(spring)) *
           stable_stiffness(spring, cpDampedRotarySpringGetStiffness(spring), give);
}

// A strut's far anchor is on the line of its force, so the chassis feels it as if at the axle.
static cpFloat strut_force(cpConstraint *strut, cpFloat length)
{
    cpBody *chassis = cpConstraintGetBodyA(strut);
    cpBody *wheel = cpConstraintGetBodyB(strut);
    cpVect axle = cpDampedSpringGetAnchorB(strut);
    double give = give_at(wheel, axle) +
                  give_at(chassis, cpBodyWorldToLocal(chassis, cpBodyLocalToWorld(wheel, axle)));
    return (cpDampedSpringGetRestLength(strut) - length) *
           stable_stiffness(strut, cpDampedSpringGetStiffness(strut), give);
}

static void add_distance(const joiner *work)
{
    const gw_physics_joint *joint = work->joint;
    if (joint->stiffness > 0) {
        cpConstraint *spring =
            cpDampedSpringNew(work->base, work->mover, work->on_base, work->on_mover, joint->length,
                              joint->stiffness, joint->damping);
        cpDampedSpringSetSpringForceFunc(add(work, SPRING, spring), spring_force);
    }
    if (joint->min == joint->max) {
        cpConstraint *pin = cpPinJointNew(work->base, work->mover, work->on_base, work->on_mover);
        cpPinJointSetDist(add(work, HOLD, pin), joint->min);
    } else if (joint->has_limits) {
        add(work, HOLD,
            cpSlideJointNew(work->base, work->mover, work->on_base, work->on_mover, joint->min,
                            joint->max));
    }
}

static void add_pivot(const joiner *work)
{
    const gw_physics_joint *joint = work->joint;
    add(work, HOLD, cpPivotJointNew2(work->base, work->mover, work->on_base, work->on_mover));
    if (joint->stiffness > 0) {
        cpConstraint *spring =
            cpDampedRotarySpringNew(work->base, work->mover, 0, joint->stiffness, joint->damping);
        cpDampedRotarySpringSetSpringTorqueFunc(add(work, TORSION, spring), spring_torque);
    } else if (joint->type == GW_JOINT_WELD && can_turn(work)) {
        add(work, ANGLE, cpGearJointNew(work->base, work->mover, 0, 1));
    }
    if (joint->has_limits && can_turn(work)) {
        add(work, ANGLE, cpRotaryLimitJointNew(work->base, work->mover, joint->min, joint->max));
    }
}

static void add_groove(const joiner *work)
{
    const gw_physics_joint *joint = work->joint;
    double meter = work->placed->physics->meter;
    double max = fmax(joint->max, joint->min + 1e-6 * meter);
    add(work, HOLD,
        cpGrooveJointNew(work->base, work->mover, along_axis(joint, joint->min),
                         along_axis(joint, max), work->on_mover));
    if (joint->type == GW_JOINT_SLIDER && can_turn(work)) {
        add(work, ANGLE, cpGearJointNew(work->base, work->mover, 0, 1));
    }
    if (joint->stiffness > 0) {
        double length = STRUT_LENGTH * meter;
        cpConstraint *strut =
            cpDampedSpringNew(work->base, work->mover, along_axis(joint, -length), work->on_mover,
                              length, joint->stiffness, joint->damping);
        cpDampedSpringSetSpringForceFunc(add(work, SPRING, strut), strut_force);
    }
}

// Chipmunk has no motor along a line. A pivot that is pulled towards the end of the travel, and may
// close on it only so fast, is one.
static void add_motor(const joiner *work)
{
    const gw_physics_joint *joint = work->joint;
    cpConstraint *motor = NULL;
    if (joint->type == GW_JOINT_SLIDER) {
        motor = cpPivotJointNew2(work->base, work->mover, work->on_base, work->on_mover);
    } else if (can_turn(work)) {
        motor = cpSimpleMotorNew(work->base, work->mover, 0);
    } else {
        return;
    }
    cpConstraintSetMaxForce(add(work, MOTOR, motor), joint->motor_strength);
    gw_chipmunk_set_motor(work->placed, joint->index, joint->motor_speed);
}

void gw_chipmunk_add_joint(gw_chipmunk_level *placed, const gw_physics_joint *joint)
{
    joiner work = {placed,
                   joint,
                   gw_chipmunk_body(placed, joint->base),
                   gw_chipmunk_body(placed, joint->mover),
                   to_chipmunk(joint->on_base),
                   to_chipmunk(joint->on_mover)};
    placed->joints[joint->index].source = *joint;
    if (joint->gone || !work.base || !work.mover ||
        cpBodyGetType(work.mover) != CP_BODY_TYPE_DYNAMIC) {
        return; // there is nothing to hold
    }
    if (joint->type == GW_JOINT_HINGE || joint->type == GW_JOINT_WELD) {
        add_pivot(&work);
    } else if (joint->type == GW_JOINT_SLIDER || joint->type == GW_JOINT_WHEEL) {
        add_groove(&work);
    } else {
        add_distance(&work);
    }
    if (joint->has_motor) {
        add_motor(&work);
    }
}

void gw_chipmunk_set_motor(gw_chipmunk_level *placed, int index, double speed)
{
    const gw_physics_joint *joint = &placed->joints[index].source;
    cpConstraint *motor = placed->joints[index].parts[MOTOR];
    if (motor && joint->type == GW_JOINT_SLIDER) {
        cpPivotJointSetAnchorA(motor, along_axis(joint, speed < 0 ? joint->min : joint->max));
        cpConstraintSetMaxBias(motor, fabs(speed));
    } else if (motor) {
        cpSimpleMotorSetRate(motor, -speed);
    }
}

// Chipmunk gives only the size of each part's impulse. A groove's lies across the spring's or the
// motor's, and a distance limit's along its spring's.
double gw_chipmunk_joint_force(const gw_chipmunk_level *placed, int index)
{
    gw_joint_type type = placed->physics->joints[index]->type;
    cpConstraint *const *parts = placed->joints[index].parts;
    cpConstraint *second = parts[type == GW_JOINT_SLIDER ? MOTOR : SPRING];
    double a = parts[HOLD] ? cpConstraintGetImpulse(parts[HOLD]) : 0;
    double b = second ? fabs(cpConstraintGetImpulse(second)) : 0;
    double step = cpSpaceGetCurrentTimeStep(placed->space);
    double impulse = type == GW_JOINT_SLIDER || type == GW_JOINT_WHEEL ? hypot(a, b) : a + b;
    return step > 0 ? impulse / step : 0;
}

void gw_chipmunk_remove_joint(gw_chipmunk_level *placed, int index)
{
    cpConstraint **parts = placed->joints[index].parts;
    for (int i = 0; i < PART_COUNT; i++) {
        if (parts[i]) {
            cpSpaceRemoveConstraint(placed->space, parts[i]);
            cpConstraintFree(parts[i]);
            parts[i] = NULL;
        }
    }
}

cpConstraint *gw_chipmunk_joint(const gw_chipmunk_level *placed, int index)
{
    for (int i = 0; index >= 0 && index < placed->physics->joint_count && i < PART_COUNT; i++) {
        if (placed->joints[index].parts[i]) {
            return placed->joints[index].parts[i];
        }
    }
    return NULL;
}
