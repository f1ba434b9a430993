// What each type of joint has, for all that makes, reads or writes one.
#pragma once

#include <groundwork/level.h>

enum {
    GW_JOINT_TYPE_COUNT = GW_JOINT_WHEEL + 1
};

static inline int gw_joint_point_count(gw_joint_type type)
{
    return type == GW_JOINT_HINGE || type == GW_JOINT_WELD ? 1 : 2;
}

static inline bool gw_joint_has_length(gw_joint_type type)
{
    return type == GW_JOINT_ROD || type == GW_JOINT_ROPE || type == GW_JOINT_SPRING;
}

// In hertz. The other joints are rigid.
static inline double gw_default_stiffness(gw_joint_type type)
{
    return type == GW_JOINT_SPRING || type == GW_JOINT_WHEEL ? 4 : 0;
}

static inline double gw_default_damping(gw_joint_type type)
{
    if (type == GW_JOINT_WHEEL) {
        return 0.7;
    }
    return type == GW_JOINT_SPRING ? 0.5 : 0;
}

// What tags and JSON call the strength of its motor.
static inline const char *gw_strength_key(gw_joint_type type)
{
    return type == GW_JOINT_SLIDER ? "force" : "torque";
}
