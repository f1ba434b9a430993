// A three-quarter view of a mesh, for looking at one without a 3D viewer.
#pragma once

#include "base/text.h"

#include <groundwork/mesh.h>

// Appends a PNG file whose longer side has `size` pixels.
void gw_write_mesh_picture(gw_buffer *buffer, const gw_mesh *mesh, int size);
