// Putting shapes into an overlay, with the drawing's clips as masks.
#pragma once

#include "level/builder.h"

void gw_study_clips(gw_builder *builder);

// The clip, or the first one around it that is not a rectangle which holds all of the bounds.
int gw_needed_clip(const gw_builder *builder, int clip, gw_bounds bounds);

// An empty overlay. From now on, masks go to this overlay only.
gw_overlay_input gw_begin_overlay(gw_builder *builder, gw_arena *arena);

// The overlay's mask for a clip, added if it is new there. GW_NONE gives GW_NONE.
int gw_mask_of_clip(gw_builder *builder, gw_overlay_input *overlay, int clip);

// Adds a part as a shape, within its object's clip.
void gw_add_part(gw_builder *builder, gw_overlay_input *overlay, const gw_part *part, int material);

// Adds a shape that fills the bounds.
void gw_add_box(gw_overlay_input *overlay, gw_bounds bounds, int material, int mask);

void gw_add_region(gw_overlay_input *overlay, const gw_region *region, int material);
