// What a PNG says of its colour space.
#pragma once

#include "base/job.h"

// The name of the PNG's colour space if that is wider than sRGB; else NULL.
const char *gw_wide_gamut_of_png(gw_arena *arena, gw_bytes content);
