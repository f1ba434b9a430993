// Properties as a level holds them: copies that depend on no importer's memory.
#pragma once

#include "base/arena.h"

#include <groundwork/level.h>

gw_properties gw_copy_properties(gw_arena *arena, gw_properties properties);

// Whether a flag that stays among the properties is on, in any of the ways that tags may say so.
bool gw_has_flag(gw_properties properties, const char *key);
