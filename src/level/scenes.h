// Putting shapes into the overlay's scenes, with the drawing's clips as masks.
#pragma once

#include "level/builder.h"

void gw_study_clips(gw_builder *builder);

// The clip, or the first one around it that is not a rectangle which holds all of the bounds.
int gw_needed_clip(const gw_builder *builder, int clip, gw_bounds bounds);

// An empty scene. From now on, masks go to this scene only.
gw_scene gw_begin_scene(gw_builder *builder, gw_arena *arena);

// The scene's mask for a clip, added if it is new there. GW_NONE gives GW_NONE.
int gw_mask_of_clip(gw_builder *builder, gw_scene *scene, int clip);

// Adds a part as a shape, within its object's clip.
void gw_add_part(gw_builder *builder, gw_scene *scene, const gw_part *part, int material);

// Adds a shape that fills the bounds.
void gw_add_box(gw_scene *scene, gw_bounds bounds, int material, int mask);

void gw_add_region(gw_scene *scene, const gw_region *region, int material);
