// A saved volume, written and read.
#pragma once

#include "base/report.h"
#include "base/text.h"

bool gw_is_saved_volume(gw_bytes content);

// The level must have a volume.
void gw_write_saved_volume(gw_buffer *buffer, const gw_level *level);

// The level lies in the report's arena. Its warnings, notes and files are left empty.
gw_level gw_read_saved_volume(gw_bytes content, const char *file, gw_report *report);
