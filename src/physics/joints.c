// A level's joints in an engine's terms: which body is measured against which, where the anchors
// lie in their frames, and what a spring's frequency comes to as a stiffness.
#include "physics/description.h"

#include "math/trig.h"

#define MOTOR_STRENGTH 200.0 // in units of the moved mass: m/s/s, or as much at an arm of a metre
#define NO_LIMIT 1e4         // metres or radians; stands in for a limit that was not given

typedef struct joiner {
    const gw_placement *at;
    const gw_joint *source;
    const gw_physics_body *base, *mover;
    gw_physics_joint joint;
} joiner;

static double inverse_mass(const gw_physics_body *body)
{
    return body->mass > 0 ? 1 / body->mass : 0;
}

static double inverse_inertia(const gw_physics_body *body)
{
    return body->inertia > 0 && !body->fixed_rotation ? 1 / body->inertia : 0;
}

static double reciprocal(double value)
{
    return value > 0 ? 1 / value : 0;
}

static double reduced_mass(const joiner *work)
{
    return reciprocal(inverse_mass(work->base) + inverse_mass(work->mover));
}

// The mass that a push along a direction meets at the anchors, where the bodies also turn.
static double effective_mass(const joiner *work, gw_vec2 way)
{
    double base_arm = gw_cross(gw_sub(work->joint.on_base, work->base->center), way);
    double mover_arm = gw_cross(gw_sub(work->joint.on_mover, work->mover->center), way);
    return reciprocal(inverse_mass(work->base) + inverse_mass(work->mover) +
                      inverse_inertia(work->base) * base_arm * base_arm +
                      inverse_inertia(work->mover) * mover_arm * mover_arm);
}

// The spring on which `carried` swings as the tags say. Engines that take a frequency apply it to
// `effective`, so theirs differs.
static void set_spring(joiner *work, double carried, double effective)
{
    const gw_joint *source = work->source;
    if (source->stiffness > 0 && effective > 0) {
        double rate = 2 * GW_PI * source->stiffness;
        double ratio = sqrt(carried / effective);
        work->joint.stiffness = carried * rate * rate;
        work->joint.damping = 2 * carried * source->damping * rate;
        work->joint.hertz = source->stiffness * ratio;
        work->joint.damping_ratio = source->damping * ratio;
    }
}

// `unit` takes the level's to the world's, and `wide` is the world's limit where there is none.
static void set_limits(joiner *work, double unit, double wide)
{
    const gw_joint *source = work->source;
    double min = (source->has_min ? source->min : -INFINITY) * unit;
    double max = (source->has_max ? source->max : INFINITY) * unit;
    work->joint.has_limits = source->has_min || source->has_max;
    work->joint.min = gw_clamp(gw_least(min, max), -wide, wide);
    work->joint.max = gw_clamp(gw_most(min, max), -wide, wide);
}

static void set_travel_limits(joiner *work)
{
    set_limits(work, gw_world_length(work->at, 1), NO_LIMIT * work->at->options.units_per_meter);
}

// `newton` takes the tag's strength to the world's: a torque has one more length than a force.
static void set_motor(joiner *work, double unit, double newton, double moved_mass)
{
    const gw_joint *source = work->source;
    work->joint.has_motor = source->has_motor;
    work->joint.motor_unit = unit;
    work->joint.motor_speed = source->motor * unit;
    work->joint.motor_strength =
        newton * (source->has_strength ? source->strength : MOTOR_STRENGTH * moved_mass);
}

static void set_turning_motor(joiner *work, double moved_mass)
{
    double meter = work->at->options.units_per_meter;
    set_motor(work, gw_is_mirrored(work->at) ? -1 : 1, meter * meter, moved_mass);
}

// The zero vector gives +x.
static gw_vec2 direction_of(const gw_placement *at, gw_vec2 from, gw_vec2 to)
{
    return gw_same_vec2(from, to) ? (gw_vec2){1, 0} : gw_normalize(gw_local_point(at, from, to));
}

static void describe_distance(joiner *work)
{
    const gw_joint *source = work->source;
    gw_physics_joint *joint = &work->joint;
    joint->length = gw_world_length(work->at, source->length);
    set_travel_limits(work);
    joint->min = gw_most(joint->min, 0);
    if (source->type == GW_JOINT_ROPE) {
        joint->has_limits = true;
        joint->max = source->has_max ? joint->max : joint->length;
    } else if (source->stiffness > 0) {
        gw_vec2 way = direction_of(work->at, source->points[0], source->points[1]);
        set_spring(work, reduced_mass(work), effective_mass(work, way));
    } else if (!joint->has_limits) {
        joint->has_limits = true;
        joint->min = joint->max = joint->length;
    }
    joint->max = gw_most(joint->min, joint->max);
}

static void describe_pivot(joiner *work)
{
    double inertia = reciprocal(inverse_inertia(work->base) + inverse_inertia(work->mover));
    set_spring(work, inertia, inertia);
    if (work->source->type == GW_JOINT_HINGE) {
        set_limits(work, gw_is_mirrored(work->at) ? -1 : 1, NO_LIMIT);
        set_turning_motor(work, reduced_mass(work));
    }
}

static void describe_slider(joiner *work)
{
    work->joint.axis = direction_of(work->at, work->source->points[0], work->source->points[1]);
    set_travel_limits(work);
    set_motor(work, gw_world_length(work->at, 1), work->at->options.units_per_meter,
              reduced_mass(work));
}

// A wheel carries its share of the chassis, so the stiffness is the frequency at which the vehicle
// bounces, however heavy it is.
static void describe_wheel(joiner *work, int wheel_count)
{
    gw_physics_joint *joint = &work->joint;
    joint->axis = direction_of(work->at, (gw_vec2){0, 0}, work->source->axis);
    set_travel_limits(work);
    double carried = gw_most(reduced_mass(work), work->base->mass / wheel_count);
    set_spring(work, carried, effective_mass(work, joint->axis));
    if (!(joint->stiffness > 0) && !joint->has_limits) {
        joint->has_limits = true;
        joint->min = joint->max = 0;
    }
    set_turning_motor(work, reduced_mass(work));
}

static joiner begin_joint(const gw_description *made, const gw_joint *source, int index)
{
    const gw_physics_body *const *bodies = made->physics.bodies;
    bool is_wheel = source->type == GW_JOINT_WHEEL;
    bool a_moves = is_wheel ? bodies[source->b]->type != GW_BODY_DYNAMIC
                            : bodies[source->a]->type == GW_BODY_DYNAMIC;
    joiner work = {.at = &made->placement,
                   .source = source,
                   .base = bodies[a_moves ? source->b : source->a],
                   .mover = bodies[a_moves ? source->a : source->b]};
    int last = source->point_count - 1;
    gw_vec2 on_mover = source->points[a_moves && !is_wheel ? 0 : last];
    bool slides = is_wheel || source->type == GW_JOINT_SLIDER;
    gw_vec2 on_base = slides ? on_mover : source->points[a_moves ? last : 0];
    work.joint =
        (gw_physics_joint){.index = index,
                           .type = source->type,
                           .base = work.base->index,
                           .mover = work.mover->index,
                           .on_base = gw_local_point(work.at, work.base->origin, on_base),
                           .on_mover = gw_local_point(work.at, work.mover->origin, on_mover),
                           .collide = source->collide,
                           .break_force = source->break_force * made->physics.meter};
    return work;
}

gw_physics_joint **gw_describe_joints(gw_arena *arena, const gw_description *made,
                                      const gw_level *level)
{
    int *wheel_counts = GW_ZEROED(arena, int, level->body_count);
    for (int i = 0; i < level->joint_count; i++) {
        wheel_counts[level->joints[i]->a] += level->joints[i]->type == GW_JOINT_WHEEL;
    }
    gw_physics_joint **joints = GW_ALLOC(arena, gw_physics_joint *, level->joint_count);
    for (int i = 0; i < level->joint_count; i++) {
        const gw_joint *source = level->joints[i];
        joiner work = begin_joint(made, source, i);
        if (source->type == GW_JOINT_HINGE || source->type == GW_JOINT_WELD) {
            describe_pivot(&work);
        } else if (source->type == GW_JOINT_SLIDER) {
            describe_slider(&work);
        } else if (source->type == GW_JOINT_WHEEL) {
            describe_wheel(&work, wheel_counts[source->a]);
        } else {
            describe_distance(&work);
        }
        joints[i] = GW_COPY(arena, gw_physics_joint, &work.joint, 1);
    }
    return joints;
}
