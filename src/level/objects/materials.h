// The level's materials: those declared, those named by tags, and those derived by overrides.
#pragma once

#include "level/builder.h"

// Lists the palette's solid materials, in its order.
void gw_declare_materials(gw_builder *builder);

// What the palette declares for the object's material tag, or else for its fill; or NULL.
const gw_swatch *gw_swatch_of(const gw_builder *builder, int object);

// The index of the object's material, or of `ground` for GW_NONE. The level lists it from now on.
int gw_use_material(gw_builder *builder, int object);
