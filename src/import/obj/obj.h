// Wavefront OBJ models.
#pragma once

#include "base/report.h"

#include <groundwork/assets.h>

// Reads the model that `name` leads to from the file at `place`, or fails there.
gw_model gw_read_obj(gw_arena *arena, gw_place place, const char *name, gw_report *report);
