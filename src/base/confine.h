// Keeps what a job reads within the folder that its limits name.
#pragma once

#include "base/job.h"

// True wherever no folder is named. A path that leads out by its words is outside whether or not
// its file exists, so that a level learns nothing of what is there.
bool gw_is_within_confines(gw_arena *arena, const char *path);
