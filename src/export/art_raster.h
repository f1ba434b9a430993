// Paints art meshes into pixels, as a multisampling GPU would.
#pragma once

#include "codec/png_writer.h"
#include "math/vector.h"

#include <groundwork/level.h>

typedef struct gw_raster_mesh {
    const gw_art_mesh *mesh;
    gw_pixels picture; // RGBA; with no bytes, only the mesh's colours are painted
    bool repeats;
    bool is_crisp; // the picture's pixels stay square, and are not filtered
} gw_raster_mesh;

// Fills the RGBA pixels. `to_pixels` takes level space to theirs.
void gw_paint_art(gw_arena *arena, gw_pixels pixels, gw_transform to_pixels, gw_color background,
                  const gw_raster_mesh *meshes, int count);
