// What the reader and the writer of a level's JSON agree on.
#pragma once

#include <groundwork/level.h>

#define GW_LEVEL_FORMAT "groundwork-level"

enum {
    GW_LEVEL_VERSION = 1
};

static inline bool gw_joint_has_length(gw_joint_type type)
{
    return type == GW_JOINT_ROD || type == GW_JOINT_ROPE || type == GW_JOINT_SPRING;
}
