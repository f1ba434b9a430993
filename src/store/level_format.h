// What the reader and the writer of a level's JSON agree on.
#pragma once

#include "level/joint_types.h"

#define GW_LEVEL_FORMAT "groundwork-level"

enum {
    GW_LEVEL_VERSION = 1
};
