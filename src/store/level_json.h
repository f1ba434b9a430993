// The level's JSON, written and read.
#pragma once

#include "base/report.h"
#include "base/text.h"

void gw_write_level_json(gw_buffer *buffer, const gw_level *level, bool y_up);

// The same, and the level's occluders if they are wanted. Reading passes over those.
void gw_export_level_json(gw_buffer *buffer, const gw_level *level, bool y_up, bool occluders);

// `text` is UTF-8, and a zero byte follows it. The level points only into `arena`. Its warnings,
// notes and files are left empty, for the caller to fill from the report.
gw_level gw_read_level_json(gw_arena *arena, gw_bytes text, const char *file, gw_report *report);
