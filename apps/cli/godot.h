// What the command does for Godot scenes, beyond saving them.
#pragma once

#include "request.h"

bool writes_scene(const request *asked);
bool is_flat_scene(const gw_level *level, const char *path);

// A 2D scene for Godot 4 has art whether or not the other outputs do, so the level may have to be
// loaded again. Both are NULL if it will do as it is.
typedef struct scene_art {
    gw_level *level;
    gw_assets *assets;
} scene_art;

scene_art load_scene_art(const request *asked, const gw_level *level);
void free_scene_art(scene_art *art);

// Saves a 2D scene, prints its warnings, and sees to the add-on.
exit_status save_scene(const request *asked, const gw_level *level, const scene_art *art,
                       const char *path, gw_export_options options);
