// A mesh as binary glTF 2.0.
#pragma once

#include "base/text.h"

#include <groundwork/assets.h>

// `level` gives the nodes their `extras` and says which textures span it, and `assets` gives the
// materials their textures. Either may be NULL. The level's art is added if it is wanted.
void gw_write_glb(gw_buffer *buffer, const gw_mesh *mesh, const gw_level *level,
                  const gw_assets *assets, bool with_art);
