// What the exporters of art share: the list to draw, and the files of its pictures.
#pragma once

#include "base/job.h"

#include <groundwork/assets.h>
#include <groundwork/draw_list.h>

// All the level's art; or generated art, if it has none.
gw_draw_list gw_art_to_export(gw_arena *arena, const gw_level *level);

// The file of a picture, with no data if the assets lack it. They may be NULL.
gw_bytes gw_find_picture(const gw_assets *assets, const char *source);

// Whether the mesh's picture repeats, rather than ending at its edges.
bool gw_picture_repeats(const gw_art_mesh *mesh);
