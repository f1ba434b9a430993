// From a drawing to a level.
#pragma once

#include "base/report.h"
#include "level/drawing.h"
#include "level/palette.h"

#include <groundwork/load.h>

// The options are valid, and none is left to the source's default. The level points only into the
// report's arena. Its warnings, notes and files are left for the caller to fill from the report.
gw_level gw_build_level(const gw_drawing *drawing, const gw_palette *palette,
                        const gw_load_options *options, gw_report *report);
