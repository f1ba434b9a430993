// The materials file.
#pragma once

#include "base/report.h"
#include "level/palette.h"

// `text` is UTF-8, and a zero byte follows it. Textures are left as written, from the file's
// folder.
gw_palette gw_read_materials_file(gw_arena *arena, gw_bytes text, const char *file,
                                  gw_report *report);
