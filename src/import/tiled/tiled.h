// The Tiled importer: from maps, as they were read, to a drawing.
#pragma once

#include "import/tiled/map.h"
#include "level/drawing.h"

#include <groundwork/load.h>

// Of the options it takes `scale` and `art`. The drawing points into `arena` and the report's, and
// never into the maps, which may be freed at once. In a world, keys begin with their map's name.
gw_drawing gw_import_tiled(gw_arena *arena, gw_tiled_world world, bool is_world, const char *file,
                           const gw_load_options *options, gw_report *report);
