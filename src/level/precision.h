// Whether a level keeps its promises in the 32-bit floats that physics engines use.
#pragma once

#include "base/report.h"

// Warns if colliders lie so far from the origin that rounding outgrows their margins.
void gw_check_precision(gw_report *report, const gw_level *level, const char *file);
