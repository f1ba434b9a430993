// Finds the assets that a level names, and reads those that are pictures.
#pragma once

#include "base/report.h"

// The path that an asset lies beside: one in the level's `asset_folder` if the asset is there. A
// level that was shipped with copies of its assets has them beside itself.
const char *gw_base_of_asset(gw_arena *arena, const gw_level *level, const char *name);

// Reads a picture's file or data: URI into the report's arena. An Aseprite file becomes a PNG.
// Returns false if there is no such file.
bool gw_read_picture(gw_report *report, const gw_level *level, const char *name, gw_bytes *content);
