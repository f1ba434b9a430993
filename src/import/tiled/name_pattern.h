// The regular expressions by which a world finds its maps, such as "map-x(\d+)-y(-?\d+)\.tmx".
#pragma once

#include "base/job.h"

typedef struct gw_name_pattern gw_name_pattern;

// It takes characters, `.`, [sets], \d and \w, each with `*`, `+`, `?` or {counts}; `^` and `$`;
// and exactly two plain groups. Returns NULL for any other expression.
const gw_name_pattern *gw_compile_name_pattern(gw_arena *arena, const char *expression);

// Whether it occurs in the name. If so, gives its groups as numbers, or 0 where they are none. The
// arena gives scratch memory only.
bool gw_match_name_pattern(gw_arena *arena, const gw_name_pattern *pattern, const char *name,
                           double numbers[2]);
