// Damages a level as it is loaded, through the calls that a running game makes.
#pragma once

#include "base/report.h"

// The level after the edits of the log at `path`. What is new of it lies in the report's arena.
gw_level gw_apply_edits(const gw_level *level, const char *path, gw_report *report);
