// The names and properties by which designers say that something is solid.
#pragma once

#include "level/builder.h"

typedef enum gw_solidity {
    GW_SOLIDITY_UNSAID,
    GW_SOLIDITY_TRUE,
    GW_SOLIDITY_FALSE,
} gw_solidity;

// What the object's own `solid`, `collides` or `collidable` says, or a tile's true `obstacle`.
gw_solidity gw_solidity_of(const gw_item *item);

// Each test takes a name as a whole, in any letter case, and in the plural too.
bool gw_is_collision_name(const char *name); // any of the names of a collision layer
bool gw_is_physics_name(const char *name);   // one of those that no layer of mere pictures has
bool gw_is_platform_name(const char *name);
bool gw_is_ground_name(const char *name);

// A layer named Walls may be one of several that block. One named Collision is meant to be all.
bool gw_has_clear_collision_layer(const gw_builder *builder);
