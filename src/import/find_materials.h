// Finds and reads the materials file that goes with a source.
#pragma once

#include "base/report.h"
#include "level/palette.h"

// Reads the `named` file, or fails. With none named, it looks beside the source, and the palette is
// empty if nothing is there. Either path may be NULL. Textures become paths from the source's
// folder.
gw_palette gw_find_materials(gw_arena *arena, const char *source, const char *named,
                             gw_report *report);
