// Unpacking gzip and zlib data.
#pragma once

#include "base/job.h"

// Whether the bytes begin as a gzip file does.
bool gw_is_gzip(gw_bytes bytes);

// Unpacks gzip, of one member or several, or zlib. A zero byte follows the result. Fails the job at
// `place` if the data is damaged or cut short, or unpacks to more than the limit.
gw_bytes gw_inflate(gw_arena *arena, gw_bytes packed, gw_place place);
