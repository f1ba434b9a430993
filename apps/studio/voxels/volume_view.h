// A live volume on the graphics card, with its models, and a camera that orbits or flies.
#pragma once

#include "window.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct volume_view volume_view;

volume_view *open_volume_view(void);
void close_volume_view(volume_view *view);

// Shows another volume, with whatever triangles it has, and keeps the camera unless the size has
// changed. All three must last until the next. `assets` may be NULL.
void show_volume(volume_view *view, const gw_level *level, const gw_volume *volume,
                 const gw_assets *assets);

// Follows a remesh, and the edits before it. Returns how many bytes were uploaded.
int upload_changes(volume_view *view, const gw_volume_uploads *uploads);
void follow_entities(volume_view *view, const gw_volume_report *report);

typedef struct posed_island {
    const gw_island *island;
    gw_vec3 position;
    gw_quat rotation;
} posed_island;

// These replace the islands that were shown before, and are not needed afterwards.
void show_islands(volume_view *view, const posed_island *islands, int count);

// `turning` is whether the mouse is dragging the camera.
void steer_camera(volume_view *view, const window *win, bool turning);

// In its place, for a camera that follows something. The orbit stays as it was, to come back to.
void look_from(volume_view *view, const window *win, gw_vec3 eye, gw_vec3 target);

// From voxels to clip space: sixteen numbers, column by column.
const float *camera_matrix(const volume_view *view);
gw_vec3 camera_eye(const volume_view *view);

// The eye, and the unit direction from it through a point of the window.
gw_vec3 ray_through(volume_view *view, const window *win, gw_vec2 point, gw_vec3 *way);

// Triangles that are added to this are drawn once, by the next draw_volume, before the water.
struct soup *passing_triangles(volume_view *view);

// Shells are drawn at the points.
void draw_volume(volume_view *view, const gw_vec3 *shells, int shell_count);

#ifdef __cplusplus
}
#endif
