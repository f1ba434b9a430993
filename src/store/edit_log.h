// Reads an edit log.
#pragma once

#include "base/report.h"

#include <groundwork/edits.h>

// `text` is UTF-8, and a zero byte follows it. The log has no warnings: they go to the report.
gw_edit_log gw_read_edits(gw_arena *arena, gw_bytes text, const char *file, gw_report *report);

// The same for a file, which the report then lists.
gw_edit_log gw_read_edits_file(gw_arena *arena, const char *path, gw_report *report);
