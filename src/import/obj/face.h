// Cuts a model's faces, which may be concave and need not be quite flat, into triangles.
#pragma once

#include "math/vector3.h"

enum {
    GW_MOST_FACE_CORNERS = 1024
};

// Perpendicular to the face, and twice its area long.
gw_xyz gw_face_normal(const gw_xyz *corners, int count);

// Writes `count - 2` triangles that wind as the face does, each as three indices of corners.
void gw_cut_face(const gw_xyz *corners, int count, int *triangles);
