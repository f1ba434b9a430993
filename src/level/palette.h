// What a materials file says: the materials that it declares, and its rules.
#pragma once

#include "base/array.h"
#include "base/job.h"

#include <groundwork/level.h>

#define GW_STEEPEST_FLOOR 50.0 // degrees, for edge art

typedef struct gw_swatch {
    gw_material material; // `base` is not set
    bool has_color;       // the colour was declared, so it picks out the shapes that it fills
    bool empty;           // what has this colour is no geometry
    bool entity;          // what has this colour is an entity, of the material's name
    gw_place place;
} gw_swatch;

// A rule as it was written, such as "layer=Coins" and "entity=coin".
typedef struct gw_rule_text {
    const char *match;
    const char *tags;
    gw_place place;
} gw_rule_text;

// A zeroed palette is that of a level with no materials file.
typedef struct gw_palette {
    GW_ARRAY(gw_swatch) swatches; // no two have the same name
    GW_ARRAY(gw_rule_text) rules;
    bool is_shared; // it is the file of the whole folder, and was not asked for
} gw_palette;

// A copy that points only into the arena.
gw_material *gw_copy_material(gw_arena *arena, const gw_material *material);

// A material of which only the name is known. Its colour is chosen from the name, which is not
// copied.
gw_material gw_default_material(const char *name);
