// The adapters' own failures, in C that is also C++.
#pragma once

#include <groundwork/base.h>

#include <stdio.h>

static inline void set_error(gw_error *error, gw_status status, const char *message)
{
    if (error) {
        error->status = status;
        error->line = 0;
        snprintf(error->text, sizeof error->text, "error: %s", message);
    }
}

#define SHRUNK_MESSAGE                                                                             \
    "Box2D would weld the points of a level that is shrunk; load it with more pixels a metre "     \
    "instead"
