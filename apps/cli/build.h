// Writes one level to the outputs of its request.
#pragma once

#include "request.h"

// Whether both paths lead to one file, through whatever links. The file need not exist yet.
bool would_replace(const char *path, const char *other);

// What can be known of the outputs before there is a level.
exit_status check_outputs(const request *asked);

// Prints its warnings too.
exit_status write_level(const request *asked, const gw_level *level);
