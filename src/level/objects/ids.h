// Ids that are unique in the level, and do not change when other objects are edited.
#pragma once

#include "level/builder.h"

#define GW_TERRAIN_ID "terrain"

// Keeps each key for the first object that has it.
void gw_reserve_ids(gw_builder *builder);

// A new id in the level's arena: the object's key, else its name, else `noun`. Where that is taken,
// or is only the noun, a hash of the object's content follows it, or follows "object" if it is
// very long.
const char *gw_make_id(gw_builder *builder, int object, const char *noun);

// A new id for something that comes with an object which has its id already, such as "vane-hinge".
const char *gw_make_part_id(gw_builder *builder, int object, const char *noun);
