// A character that walks, jumps, wades and swims in a volume, with a camera that follows it.
#pragma once

#include "volume_view.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WALKER_HELP                                                                                \
    "W A S D walk   Shift runs   Space jumps   Q dives   Right button turns   Wheel zooms"

// A plain value. It keeps no pointer, so the volume may be edited or replaced under it.
typedef struct walker {
    gw_character body;
    gw_vec3 home;               // where it comes back, after a fall or something deadly
    float facing, stride;       // radians, about +y and through the swing of its legs
    float yaw, pitch, distance; // of the camera
    float focus_height;         // which trails the head's, so that steps do not jolt the view
    bool wants_to_jump;         // by a key that no step has seen yet
    const char *activity;       // as it was last said
} walker;

// The level's first `start`, else the top of the ground in the volume's middle.
gw_vec3 start_in(const gw_level *level, const gw_volume *volume);

// With its feet at a point, looking towards the middle of the volume.
walker walker_at(const gw_volume *volume, gw_vec3 feet);

// Takes the keys and the mouse, and moves on by so many steps.
void steer_walker(walker *w, const gw_level *level, const gw_volume *volume, const window *win,
                  int steps);

// In place of steer_camera, before draw_volume: points the camera at it, and adds its figure.
void show_walker(const walker *w, const gw_level *level, const gw_volume *volume, volume_view *view,
                 const window *win);

#ifdef __cplusplus
}
#endif
